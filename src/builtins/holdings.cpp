// Finds where the code of a release came from. A release "holds" a library or package if it has code from it.
//
// The toolchain's linker records each link as a folder, named by the hash of the result's .text. In it is a
// file for each archive that gave a member, named by that archive's digest, and one for each marked header.
// Say that a release has `app` and `libcurl.so.4`:
//
//   app           its code has a record, which names libsqlite3.a and libstdc++.a: SQLite and GCC are held
//   libcurl.so.4  the library curl has a file of that name and code, so curl is held. The record of that
//                 link names libssl.a, so OpenSSL is held too
//
// The scripts before rustc and Go's linker add a file NAME@VERSION for each crate or module that went in.
//
// A linked file that nothing explains, such as a packed one, may hold anything that was at hand.
#include <fmt/format.h>

#include "builtins/functions.hpp"
#include "builtins/shipped_code.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {
namespace {

struct CodeOrigin {
  // "source", "library", "tool" or "system".
  std::string kind;
  std::string section;
  std::string name;
  // The library has code in its headers, which leave a mark in each object that includes them.
  bool is_marked = false;
  // A tool whose recipe says that its code is linked into programs.
  bool is_linked = false;
  tree::Tree files;
  tree::Tree licences;
  // The result of the built-in package-binaries for this origin.
  tree::Tree packages;
};

// "libstdc++" for libstdc++.a and libstdc++-rootsmith.so.14.
std::string stem_of(const std::string& name) {
  return replace_all(name.substr(0, name.find('.')), "-rootsmith", "");
}

bool has_libraries(const tree::Tree& files) {
  const tree::Patterns libraries({"**/*.a", "**/*.so", "**/*.so.*"});
  return std::ranges::any_of(files.entries(), [&](const auto& item) { return libraries.match(item.first); });
}

// The packages that have a file which `fits`.
std::set<std::string> packages_with(const CodeOrigin& origin,
                                    const std::function<bool(const std::string&, const Digest&)>& fits) {
  std::set<std::string> names;
  for (const auto& [path, entry] : origin.packages.entries()) {
    const auto package = path.substr(0, path.find('/'));
    if (entry.kind == tree::Kind::file && path.starts_with(package + "/files/") &&
        fits(tree::name_of(path), entry.content.digest))
      names.insert(package);
  }
  return names;
}

// Finds the packages that a file came from: by digest, or else by name, since a recipe may have changed the
// file or made a shared library of an archive.
std::set<std::string> owners_of(const CodeOrigin& origin, const std::string& name, const Digest& digest) {
  auto owners = packages_with(origin, [&](const auto&, const auto& its) { return its == digest; });
  if (owners.empty())
    owners = packages_with(origin, [&](const auto& its, const auto&) { return its == name; });
  if (owners.empty() && origin.kind == "tool")
    owners = packages_with(origin, [&](const auto& its, const auto&) { return its == stem_of(name) + ".a"; });
  return owners;
}

class Holdings {
 public:
  explicit Holdings(Context& context)
      : contents_(context.contents),
        runtime_licences_(context.take_or_empty("runtime licences").subtree("share/licences")),
        dependencies_(context.take_or_empty("dependency licences").subtree("texts")),
        own_records_(context.take("links").subtree(context.word("records"))),
        records_(own_records_) {
    for (const auto& json : context.parameters.at("origins")) {
      const auto take = [&](const char* what) {
        return context.take_or_empty(fmt::format("{} {}", origins_.size(), what));
      };
      records_.overlay(take("links").subtree(context.word("records")));
      origins_.push_back({json.at("kind"), json.at("section"), json.value("name", ""),
                          json.value("is_marked", false), json.value("is_linked", false), take("files"),
                          take("licences"), take("packages")});
    }
    // The linker cannot see an origin that has no library files and no marked headers, so it always counts as
    // held.
    for (const auto& origin : origins_) {
      if ((origin.kind == "library" || origin.is_linked) && !origin.is_marked && !has_libraries(origin.files))
        hold_whole(origin);
    }
    // Which program a partial link ends up in is not recorded.
    add_record(own_records_, "partial");
  }

  void add(const Binary& binary) {
    for (const auto& library : binary.marks) add_library(library);
    const bool has_record = !binary.code.empty() && add_record(records_, binary.code);
    if (add_copy(binary) || has_record || !binary.is_linked) return;
    for (const auto& [path, entry] : own_records_.entries()) {
      if (entry.kind == tree::Kind::directory) add_record(own_records_, path);
    }
    for (const auto& origin : origins_) {
      if (origin.kind == "library") hold_whole(origin);
    }
  }

  tree::Tree result() {
    result_.put("beside", tree::Entry::directory());
    result_.put("held.json", tree::Entry::file(contents_.add_text(pretty(held_))));
    return result_;
  }

 private:
  bool add_record(const tree::Tree& records, const std::string& code) {
    const auto record = records.subtree(code);
    for (const auto& fact : record.entries()) {
      add_library(fact.first);
      add_archive(fact.first);
      add_dependency(fact.first);
    }
    return !record.empty();
  }

  void add_library(const std::string& name) {
    for (const auto& origin : origins_) {
      if (origin.kind == "library" && origin.name == name) hold_whole(origin);
    }
  }

  void add_dependency(const std::string& fact) {
    if (dependencies_.find(fact) == nullptr) return;
    held_["dependencies"].insert(fact);
    add_licence(replace_all(fact, "%", "/"), dependencies_.subtree(fact));
  }

  void add_archive(const std::string& digest) {
    if (!seen_archives_.insert(digest).second) return;
    for (const auto& origin : origins_) {
      if (origin.kind == "source") continue;
      for (const auto& [path, entry] : origin.files.entries()) {
        if (!path.ends_with(".a") || entry.content.digest.hex() != digest) continue;
        // Like the start-up files, these few stubs are in every program, and are no static libc.
        if (!path.ends_with("_nonshared.a")) hold(origin, path);
        return;
      }
    }
  }

  // Whether an origin has that file, or one of its name with the same code.
  bool add_copy(const Binary& binary) {
    for (const auto& origin : origins_) {
      for (const auto& [path, entry] : origin.files.entries()) {
        const bool is_same = entry.content.digest == binary.digest;
        if (!is_same && (tree::name_of(path) != binary.name || !has_code(origin, path, binary.code)))
          continue;
        if (origin.kind != "source") hold(origin, origin.files.resolve(path).value());
        return true;
      }
    }
    return false;
  }

  bool has_code(const CodeOrigin& origin, const std::string& path, const std::string& code) const {
    const auto* file = origin.files.follow(path);
    if (code.empty() || file == nullptr || file->kind != tree::Kind::file) return false;
    return std::ranges::count(binaries_in(path, file->content, contents_), code, &Binary::code) > 0;
  }

  void hold(const CodeOrigin& origin, const std::string& path) {
    const auto name = tree::name_of(path);
    const auto owners = owners_of(origin, name, origin.files.find(path)->content.digest);
    const bool has_licence = origin.kind == "tool" && add_runtime_licence(origin, stem_of(name));
    for (const auto& package : owners) hold_package(origin, package, !has_licence);
    if (!owners.empty()) return;
    if (origin.kind == "tool")
      held_[origin.section].insert("*");
    else if (origin.kind == "library" || origin.packages.empty())
      hold_whole(origin);
  }

  void hold_whole(const CodeOrigin& origin) {
    held_[origin.section].insert("*");
    add_licence(origin.name, origin.licences);
    for (const auto& item : origin.packages.entries()) {
      if (origin.kind == "library" && item.first.find('/') == std::string::npos)
        hold_package(origin, item.first, true);
    }
  }

  void hold_package(const CodeOrigin& origin, const std::string& package, bool with_licence) {
    held_[origin.section].insert(package);
    if (with_licence) add_licence(package, origin.packages.subtree(package + "/licences"));
  }

  // The toolchain has a folder for some runtimes by name, and one for all others of a compiler.
  bool add_runtime_licence(const CodeOrigin& origin, const std::string& runtime) {
    const auto folder = runtime_licences_.follow(runtime) != nullptr ? runtime : origin.section;
    const auto texts = runtime_licences_.subtree(runtime_licences_.resolve(folder).value());
    add_licence(runtime, texts);
    return !texts.empty();
  }

  void add_licence(const std::string& name, const tree::Tree& texts) {
    if (!texts.empty()) result_.overlay(texts, "beside/licences/" + name);
  }

  tree::Contents& contents_;
  tree::Tree runtime_licences_;
  // A folder for each crate or module that the project's lock files name, with its licence.
  tree::Tree dependencies_;
  // The records of the release's own links, and then the same with those of the libraries' links added.
  tree::Tree own_records_;
  tree::Tree records_;
  std::vector<CodeOrigin> origins_;
  std::set<std::string> seen_archives_;
  std::map<std::string, std::set<std::string>> held_;
  tree::Tree result_;
};

}  // namespace

tree::Tree holdings(Context& context) {
  Holdings found(context);
  const auto files = context.take("files");
  for (const auto& [path, entry] : files.entries()) {
    if (entry.kind != tree::Kind::file) continue;
    for (const auto& binary : binaries_in(tree::name_of(path), entry.content, context.contents))
      found.add(binary);
  }
  return found.result();
}

}  // namespace rootsmith::builtins
