#include "builtins/functions.hpp"
#include "builtins/relocation.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {
namespace {

tree::Tree only_libc(const tree::Tree& whole, const Strings& patterns) {
  const tree::Patterns wanted(patterns);
  const tree::Patterns library_folders({"lib", "lib64", "usr/lib", "usr/lib64"});
  return whole.filter([&](const std::string& path, const tree::Entry& entry) {
    const bool joins_folders = entry.kind == tree::Kind::link && library_folders.match(path) &&
                               !library_folders.match(tree::parent_of(path));
    return joins_folders || wanted.match(path);
  });
}

}  // namespace

tree::Tree cut_libc(Context& context) {
  auto patterns = context.words("other_files");
  for (const auto& [folders, names] :
       {std::pair("header_folders", "headers"), std::pair("library_folders", "libraries")}) {
    for (const auto& folder : context.words(folders)) {
      for (const auto& name : context.words(names)) patterns.push_back(tree::join_path(folder, name));
    }
  }
  return relocate_sysroot(only_libc(context.take("files"), patterns), context.contents).tree;
}

}  // namespace rootsmith::builtins
