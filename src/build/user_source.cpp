#include "build/user_source.hpp"

#include <set>

#include "base/documents.hpp"
#include "build/export.hpp"
#include "build/git_objects.hpp"
#include "build/own_folders.hpp"
#include "tree/folder.hpp"
#include "tree/path.hpp"

namespace rootsmith::build {
namespace {

// Links are not followed, and the store is not entered.
Strings paths_below(const fs::path& folder, const PathFilter& is_wanted, const store::Store& store) {
  Strings paths;
  for (fs::recursive_directory_iterator item(folder), end; item != end; ++item) {
    const auto path = item->path().lexically_relative(folder).string();
    const bool is_folder = fs::is_directory(item->symlink_status());
    if (!is_wanted(path) || (is_folder && fs::equivalent(*item, store.root()))) {
      item.disable_recursion_pending();
    } else if (!is_folder) {
      paths.push_back(path);
    }
  }
  return paths;
}

tree::Tree read_paths(const fs::path& folder, const Strings& paths, store::Store& store) {
  tree::Tree found;
  for (const auto& path : paths) {
    const auto status = fs::symlink_status(folder / path);
    if (fs::is_symlink(status)) found.put(path, tree::Entry::link(fs::read_symlink(folder / path)));
    if (fs::is_regular_file(status)) found.put(path, tree::read_entry(folder / path, store));
  }
  return found;
}

Strings paths_in_work_tree(const Git& git, const PathFilter& is_wanted, const spec::Location& where) {
  Strings paths;
  for (const auto& path : git.visible_paths()) {
    if (!is_wanted(path)) continue;
    if (!fs::is_directory(fs::symlink_status(git.folder() / path))) {
      paths.push_back(path);
    } else if (fs::exists(git.folder() / path / ".git")) {
      const auto is_wanted_below = [&](const std::string& inner) { return is_wanted(path + "/" + inner); };
      for (const auto& inner : paths_in_work_tree(git.below(path), is_wanted_below, where))
        paths.push_back(path + "/" + inner);
    } else if (fs::is_empty(git.folder() / path)) {
      throw absent_submodule(git.folder() / path, where);
    }
  }
  return paths;
}

// The names that a manifest of rootsmith's gives to the files beside it. Any other file gives none.
Strings written_with(const fs::path& manifest_file) {
  const auto manifest = try_parse_json(read_file(manifest_file));
  if (!manifest.is_object() || !manifest.contains("rootsmith") || !manifest.value("name", Json()).is_string())
    return {};
  auto names = record_names(manifest["name"]);
  for (const auto& output : manifest.value("outputs", Json::array())) {
    if (output.is_object() && output.value("file", Json()).is_string()) names.push_back(output["file"]);
  }
  return names;
}

// Drops what rootsmith wrote earlier, which would otherwise become the next build's source. An output is
// recognised by a manifest beside it, or by the store's note that it wrote the file. A vendored folder and an
// installed toolchain have a mark. Tracked files stay.
void drop_outputs(Strings& paths, const fs::path& folder, const Strings& tracked, const store::Store& store) {
  std::set<std::string> outputs;
  Strings own_folders;
  for (const auto& path : paths) {
    if (const auto name = tree::name_of(path); name == installed_record || name == vendored_mark)
      own_folders.push_back(tree::parent_of(path) + "/");
  }
  for (const auto& path : paths) {
    if (std::ranges::any_of(own_folders, [&](const auto& own) { return path.starts_with(own); }) ||
        was_exported(folder / path, store))
      outputs.insert(path);
    if (!path.ends_with(".manifest.json") || !fs::is_regular_file(folder / path)) continue;
    for (const auto& name : written_with(folder / path))
      outputs.insert(tree::join_path(tree::parent_of(path), name));
  }
  for (const auto& path : tracked) outputs.erase(path);
  const auto store_place = fs::relative(store.root(), folder).string() + "/";
  std::erase_if(paths,
                [&](const auto& path) { return outputs.contains(path) || path.starts_with(store_place); });
}

}  // namespace

tree::Tree read_plain_folder(const fs::path& folder, const PathFilter& is_wanted, store::Store& store) {
  return read_paths(folder, paths_below(folder, is_wanted, store), store);
}

UserSource read_user_source(const spec::Checkout& checkout, store::Store& store) {
  const tree::Patterns excluded(checkout.exclude);
  const tree::Patterns included(checkout.include);
  const auto is_wanted = [&](const std::string& path) {
    return tree::name_of(path) != ".git" && !excluded.match(path);
  };
  const auto is_named = [&](const std::string& path) { return included.match(path); };
  const Git git(checkout.folder, checkout.where);
  UserSource source;
  if (!checkout.commit.empty()) {
    source.commit = git.commit_of(checkout.commit);
    source.files = read_commit(git, source.commit, is_wanted, checkout.where, store);
  } else {
    const bool is_in_git = git.has_work_tree();
    auto paths = is_in_git ? paths_in_work_tree(git, is_wanted, checkout.where)
                           : paths_below(checkout.folder, is_wanted, store);
    drop_outputs(paths, checkout.folder,
                 is_in_git ? split(git.try_to_ask({"ls-files", "-z"}), '\0') : Strings(), store);
    source.files = read_paths(checkout.folder, paths, store);
  }
  if (!checkout.include.empty()) {
    auto named = paths_below(checkout.folder, is_wanted, store);
    std::erase_if(named,
                  [&](const auto& path) { return !is_named(path) || source.files.find(path) != nullptr; });
    source.files.overlay(read_paths(checkout.folder, named, store));
  }
  resolve_lfs_pointers(source.files, git, is_named, checkout.where, store);
  return source;
}

}  // namespace rootsmith::build
