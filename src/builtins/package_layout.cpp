// Lays a release out as a package installs it. With the prefix /usr:
//
//   bin/jq, etc/jq.conf, README   ->  usr/bin/jq, etc/jq.conf, usr/share/doc/jq/README
//   jq, data/rules                ->  usr/lib/jq/jq, usr/lib/jq/data/rules, and the link usr/bin/jq
//   usr/bin/jq, etc/jq.conf       ->  as they are
//
// The second kind has no layout that /usr knows, and moves whole, so that its files still find each other.
#include <elf.h>
#include <fmt/format.h>

#include <set>

#include "audit/inputs/input.hpp"
#include "base/pattern.hpp"
#include "builtins/functions.hpp"
#include "elf/file.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {
namespace {

const tree::Patterns& documents() {
  static const tree::Patterns patterns({"AUTHORS*", "CHANGE*", "ChangeLog*", "COPY*", "LICEN[CS]E*", "NEWS*",
                                        "NOTICE*", "README*", "*.md", "doc", "docs"});
  return patterns;
}

const tree::Patterns& folders_of_prefix() {
  static const tree::Patterns patterns(
      {"bin", "etc", "include", "lib", "lib64", "libexec", "man", "sbin", "share", "var"});
  return patterns;
}

Strings names_at_top(const tree::Tree& files) {
  Strings names;
  for (const auto& item : files.entries()) {
    if (item.first.find('/') == std::string::npos) names.push_back(item.first);
  }
  return names;
}

// A link across top-level folders is absolute, because such a folder may itself be a link on the system.
std::string link_between(const std::string& link, const std::string& target) {
  return split(link, '/').at(0) == split(target, '/').at(0) ? tree::relative_target(link, target)
                                                            : "/" + target;
}

class Layout {
 public:
  Layout(const tree::Tree& collected, const std::string& name, const std::string& prefix)
      : name_(name), files_(collected) {
    // Skip any single folder that wraps the whole release, as `collect: [dist]` leaves.
    for (Strings names; (names = names_at_top(files_)).size() == 1 && !is_system_folder(names[0]) &&
                        files_.find(names[0])->kind == tree::Kind::directory;) {
      top_ = tree::join_path(top_, names[0]);
      files_ = files_.subtree(names[0]);
    }
    const auto names = names_at_top(files_);
    const bool is_root = files_.find("usr") != nullptr || files_.find("opt") != nullptr;
    prefix_ = tree::normalize(!prefix.empty() ? prefix : is_root ? "/" : "/usr");
    is_shared_ = prefix_ == "usr" || prefix_ == "usr/local";
    if (is_root && is_shared_) {
      if (files_.find(prefix_) == nullptr)
        throw UsageError("the release has a system's root, with nothing in /" + prefix_,
                         "Remove release.prefix.");
      prefix_.clear();
      is_shared_ = false;
    }
    moves_whole_ = is_shared_ && !std::ranges::all_of(names, [](const auto& each) {
                     return folders_of_prefix().match(each) || documents().match(each);
                   });
  }

  // `path` is as it was collected.
  std::string place_of(std::string path) const {
    path.erase(0, top_.empty() ? 0 : top_.size() + 1);
    if (moves_whole_) return fmt::format("{}/lib/{}/{}", prefix_, name_, path);
    if (is_shared_ && documents().match(path)) return fmt::format("{}/share/doc/{}/{}", prefix_, name_, path);
    if (prefix_.empty() && documents().match(path)) return fmt::format("usr/share/doc/{}/{}", name_, path);
    if (is_shared_ && tree::Patterns({"man"}).match(path)) return prefix_ + "/share/" + path;
    if (prefix_ == "usr" && tree::Patterns({"etc", "var"}).match(path)) return path;
    return tree::join_path(prefix_, path);
  }

  tree::Tree installed() const {
    tree::Tree root;
    for (auto [path, entry] : files_.entries()) {
      const auto place = place_of(tree::join_path(top_, path));
      // A link and its target may have moved to different folders.
      if (entry.kind == tree::Kind::link && !entry.target.starts_with('/')) {
        const auto target = (fs::path(path).parent_path() / entry.target).lexically_normal().string();
        if (files_.find(target) != nullptr)
          entry.target = link_between(place, place_of(tree::join_path(top_, target)));
      }
      root.put(place, entry);
      const auto* file = files_.follow(path);
      const bool is_command = file != nullptr && file->kind == tree::Kind::file && (file->mode & 0100) != 0 &&
                              path.find(".so") == path.npos &&
                              (tree::parent_of(path).empty() || tree::parent_of(path) == "bin");
      const auto link = prefix_ + "/bin/" + tree::name_of(path);
      if (moves_whole_ && is_command) root.put(link, tree::Entry::link(tree::relative_target(link, place)));
    }
    return root;
  }

 private:
  static bool is_system_folder(const std::string& name) {
    return name == "usr" || name == "opt" || folders_of_prefix().match(name);
  }

  std::string name_;
  tree::Tree files_;
  std::string top_;
  std::string prefix_;
  // Other packages have files in the prefix too.
  bool is_shared_ = false;
  bool moves_whole_ = false;
};

// Lists the modes other than 0644 and 0755, which a step's input cannot have. Each entry is the mode, a
// space, the path and a NUL.
std::string other_modes(const tree::Tree& files) {
  std::string list;
  for (const auto& [path, entry] : files.entries()) {
    if (entry.kind != tree::Kind::link && entry.mode != 0755 &&
        (entry.mode != 0644 || entry.kind == tree::Kind::directory))
      list += fmt::format("{:05o} {}{}", entry.mode, path, '\0');
  }
  return list;
}

std::string package_with(const tree::Tree& sysroot, std::string_view soname) {
  for (const auto& item : sysroot.entries()) {
    if (item.first.find("/files/") != std::string::npos && tree::name_of(item.first).starts_with(soname))
      return item.first.substr(0, item.first.find('/'));
  }
  return "-";
}

// What the installed files ask of the system, and what they offer it, as lines of words:
//   needs SONAME BITS VERSION PACKAGE    with "-" for no version, or for no package of the sysroot's
//   offers SONAME BITS VERSION
//   runs INTERPRETER
class Facts {
 public:
  Facts(const audit::Input& root, const tree::Tree& sysroot) : sysroot_(sysroot) {
    for (const auto& item : root.tree().entries()) shipped_.insert(tree::name_of(item.first));
    for (const auto& [path, entry] : root.tree().entries()) {
      if (entry.kind != tree::Kind::file) continue;
      const auto bytes = root.read_binary(path);
      if (format_of(bytes.view) == Format::elf) {
        add_binary(path, elf::read(bytes.view, elf::Detail::linking));
      } else if ((entry.mode & 0100) != 0 && path.find("share/doc/") == path.npos) {
        add_script(root, path);
      }
    }
  }

  std::string text() const { return join({lines_.begin(), lines_.end()}, ""); }

 private:
  void add_binary(const std::string& path, const elf::File& file) {
    static const Pattern is_public("^usr/(local/)?lib(64|/[^/]*-linux-[^/]*)?/[^/]*$");
    const auto need = [&](std::string_view library, std::string_view version) {
      if (!shipped_.contains(std::string(library)))
        lines_.insert(
            fmt::format("needs {} {} {} {}\n", library, file.bits, version, package_with(sysroot_, library)));
    };
    const bool offers = file.soname.find(".so.") != file.soname.npos && is_public.match(path);
    for (const auto library : file.libraries) need(library, "-");
    if (offers) lines_.insert(fmt::format("offers {} {} -\n", file.soname, file.bits));
    for (const auto& [index, version] : file.versions) {
      if (!version.library.empty() && !version.weak) need(version.library, version.name);
      if (offers && version.library.empty() && version.name != file.soname)
        lines_.insert(fmt::format("offers {} {} {}\n", file.soname, file.bits, version.name));
    }
  }

  void add_script(const audit::Input& root, const std::string& path) {
    std::string start;
    root.read(path, [&](std::string_view piece) { start += piece.substr(0, start.empty() ? 256 : 0); });
    const auto words = split(start.substr(0, start.find_first_of("\r\n")).erase(0, 2), ' ');
    if (!start.starts_with("#!") || words.empty()) return;
    const auto named = std::find_if(words.begin() + 1, words.end(), [](const auto& word) {
      return !word.starts_with('-') && word.find('=') == word.npos;
    });
    const auto program = words[0].ends_with("/env") && named != words.end()
                             ? (fs::path("/usr/bin") / *named).string()
                             : words[0];
    if (program.starts_with('/') && root.tree().follow(program) == nullptr)
      lines_.insert("runs " + program + "\n");
  }

  const tree::Tree& sysroot_;
  std::set<std::string> shipped_;
  std::set<std::string> lines_;
};

std::string build_id_of(const audit::Bytes& bytes) {
  std::string hex;
  for (const auto& note : elf::read(bytes.view, elf::Detail::sections).notes) {
    if (note.type != NT_GNU_BUILD_ID) continue;
    for (const unsigned char byte : note.bytes) hex += fmt::format("{:02x}", byte);
  }
  return hex;
}

// gdb looks in /usr/lib/debug by a program's build ID, and then by its path.
tree::Tree debug_files(const audit::Input& split, const Layout& layout) {
  tree::Tree root;
  for (const auto& [path, entry] : split.tree().entries()) {
    if (entry.kind != tree::Kind::file) continue;
    const auto id = build_id_of(split.read_binary(path));
    const auto place = id.size() < 4 ? layout.place_of(path)
                                     : fmt::format(".build-id/{}/{}.debug", id.substr(0, 2), id.substr(2));
    root.put("usr/lib/debug/" + place, entry);
  }
  return root;
}

}  // namespace

tree::Tree package_layout(Context& context) {
  tree::Tree result;
  const auto add_text = [&](const char* name, const std::string& text) {
    result.put(name, tree::Entry::file(context.contents.add_text(text)));
  };
  const auto add_part = [&](const std::string& part, const tree::Tree& files) {
    result.overlay(files, part);
    add_text((part + ".modes").c_str(), other_modes(files));
  };
  if (context.parameters.value("as_it_is", false)) {
    add_part("main", context.take("files"));
    return result;
  }
  const Layout layout(context.take("files"), context.word("name"), context.word("prefix"));
  const audit::Input root(layout.installed(), context.contents);
  add_part("main", root.tree());
  add_part("debug", debug_files({context.take_or_empty("debug"), context.contents}, layout));
  add_text("facts", Facts(root, context.take_or_empty("sysroot")).text());
  result.overlay(context.take("held").subtree("beside/licences"), "licences");
  const tree::Patterns is_licence({"COPYING*", "COPYRIGHT*", "[Ll]icen[cs]e*", "LICEN[CS]E*", "NOTICE*"});
  result.overlay(context.take("source").filter([&](const std::string& path, const tree::Entry& entry) {
    return entry.kind == tree::Kind::file && is_licence.match(path);
  }),
                 "licences");
  return result;
}

}  // namespace rootsmith::builtins
