#include "builtins/relocation.hpp"

#include "tree/path.hpp"

namespace rootsmith::builtins {
namespace {

using tree::Entry;
using tree::Kind;

constexpr std::uint64_t largest_linker_script = 4096;

// Calls `replace` on each absolute path of a text: a '/' after one of `before`, up to one of `after`.
std::string replace_paths(const std::string& text, const Strings& before, std::string_view after,
                          const std::function<std::string(const std::string&)>& replace) {
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const auto follows = [&](const std::string& start) { return result.ends_with(start); };
    if (text[at] != '/' || !std::any_of(before.begin(), before.end(), follows)) {
      result += text[at++];
      continue;
    }
    const auto path = text.substr(at, text.find_first_of(after, at) - at);
    result += replace(path);
    at += path.size();
  }
  return result;
}

void relocate_linker_script(const tree::Tree& sysroot, const std::string& path, Entry& entry,
                            tree::Contents& contents) {
  const auto text = contents.read_text(entry.content.digest);
  const bool is_script = text.find("GROUP") != text.npos || text.find("INPUT") != text.npos;
  if (!is_script || text.find('\0') != text.npos) return;
  // Every linker looks for a relative name beside the script first.
  entry.content =
      contents.add_text(replace_paths(text, {" ", "(", "\t", "\n"}, " \t\n),", [&](const auto& named) {
        const bool exists = sysroot.follow(named) != nullptr;
        return exists ? tree::relative_target(path, *sysroot.resolve(named, false)) : named;
      }));
}

// Packages made for a merged /usr leave the top-level links to a package that a sysroot lacks.
void add_usr_links(tree::Tree& sysroot) {
  for (const std::string name : {"lib", "lib64"}) {
    if (sysroot.find(name) == nullptr && sysroot.find("usr/" + name) != nullptr) {
      sysroot.put(name, Entry::link("usr/" + name));
    }
  }
}

// As replace_paths, in each file with that ending. `replace` also gets the file's path.
void replace_paths_in_files(
    tree::Tree& sysroot, tree::Contents& contents, std::string_view ending, const Strings& before,
    std::string_view after,
    const std::function<std::string(const std::string&, const std::string&)>& replace) {
  const auto files = sysroot.filter([&](const std::string& path, const Entry& entry) {
    return entry.kind == Kind::file && path.ends_with(ending);
  });
  for (const auto& file : files.entries()) {
    if (file.second.kind != Kind::file) continue;
    const auto text = replace_paths(contents.read_text(file.second.content.digest), before, after,
                                    [&](const auto& named) { return replace(file.first, named); });
    sysroot.put(file.first, Entry::file(contents.add_text(text)));
  }
}

}  // namespace

Relocated relocate_sysroot(tree::Tree sysroot, tree::Contents& contents) {
  add_usr_links(sysroot);
  Relocated result;
  for (auto [path, entry] : sysroot.entries()) {
    entry.uid = entry.gid = 0;
    if (entry.kind == Kind::link) {
      if (sysroot.follow(path) == nullptr) {
        result.dropped_links.push_back(path + " -> " + entry.target);
        continue;
      }
      if (entry.target.starts_with('/')) {
        entry.target = tree::relative_target(path, *sysroot.resolve(entry.target, false));
      }
    } else {
      if (entry.kind == Kind::file && path.ends_with(".la")) continue;
      entry.mode = entry.kind == Kind::directory || (entry.mode & 0100) != 0 ? 0755 : 0644;
    }
    const bool may_be_script = path.ends_with(".so") || path.ends_with(".a");
    if (entry.kind == Kind::file && may_be_script && entry.content.size <= largest_linker_script) {
      relocate_linker_script(sysroot, path, entry, contents);
    }
    result.tree.put(path, entry);
  }
  return result;
}

void relocate_pkg_config(tree::Tree& sysroot, tree::Contents& contents) {
  replace_paths_in_files(sysroot, contents, ".pc", {"=", "= ", "-I", "-L", "-isystem "}, " \t\n",
                         [](const auto& file, const auto& named) {
                           return "${pcfiledir}/" + tree::relative_target(file, "") + named;
                         });
}

void relocate_cmake_files(tree::Tree& sysroot, tree::Contents& contents) {
  // A lone "/lib" or "/include" is more likely the end of another path.
  const auto is_ours = [&](const std::string& named) {
    return named == "/usr" || (named.find('/', 1) != std::string::npos && !named.starts_with("//") &&
                               sysroot.follow(named.substr(0, named.find('$'))) != nullptr);
  };
  replace_paths_in_files(
      sysroot, contents, ".cmake", {"\"", ";", " ", "\t", "(", "-I", "-L"}, " \t\r\n\";)>",
      [&](const auto&, const auto& named) { return is_ours(named) ? "${CMAKE_SYSROOT}" + named : named; });
}

}  // namespace rootsmith::builtins
