#include "recipes/additions.hpp"

#include <fmt/format.h>

#include "tree/folder.hpp"
#include "tree/path.hpp"

namespace rootsmith::recipes {
namespace {

using tree::Entry;

// Under "N" for the Nth addition, so that a step's key covers their content.
tree::Tree read_additions(const spec::Rootfs& rootfs, store::Store& store) {
  tree::Tree added;
  for (std::size_t i = 0; i < rootfs.files.size(); ++i) {
    const auto& file = rootfs.files[i];
    const auto slot = std::to_string(i);
    if (file.text) {
      added.put(slot, Entry::file(store.add_text(*file.text)));
    } else if (!file.link.empty()) {
      added.put(slot, Entry::link(file.link));
    } else if (fs::is_directory(file.from)) {
      added.overlay(tree::read_folder(file.from, store), slot);
    } else {
      added.put(slot, tree::read_entry(file.from, store));
    }
  }
  return added;
}

void add_file(tree::Tree& system, const spec::Rootfs::File& file, Entry top, const tree::Tree& below) {
  const auto put = [&](const std::string& path, Entry entry) {
    const auto* old = system.follow(path);
    const bool was_folder = old != nullptr && old->kind == tree::Kind::directory;
    // A copied folder joins the system's own, which keeps its mode and owner.
    if (was_folder && entry.kind == tree::Kind::directory) return;
    if (was_folder && entry.kind == tree::Kind::file) {
      throw Error(fmt::format("'{}' is a folder of the rootfs, and cannot become a file", path),
                  "Give the file's whole path.");
    }
    entry.uid = file.uid;
    entry.gid = file.gid;
    system.put(path, entry);
  };
  if (file.mode && top.kind != tree::Kind::link) top.mode = *file.mode;
  put(file.path, top);
  for (const auto& [path, entry] : below.entries()) put(tree::join_path(file.path, path), entry);
}

// Adds a line to one of the account files, unless one has `value` as that field already.
bool add_account(tree::Tree& system, tree::Contents& contents, const std::string& path, std::size_t field,
                 const std::string& value, const std::string& line) {
  const auto* old = system.find(path);
  auto entry = old != nullptr ? *old : Entry::file(contents.add_text(""));
  auto lines = split(contents.read_text(entry.content.digest), '\n');
  for (const auto& existing : lines) {
    const auto fields = split(existing, ':');
    if (fields.size() > field && fields[field] == value) return false;
  }
  lines.push_back(line);
  entry.content = contents.add_text(join(lines, "\n") + "\n");
  system.put(path, entry);
  return true;
}

void add_user(tree::Tree& system, const spec::Rootfs::User& user, tree::Contents& contents) {
  const auto& name = user.name;
  if (!add_account(system, contents, "etc/passwd", 0, name,
                   fmt::format("{}:x:{}:{}::{}:{}", name, user.uid, user.gid, user.home, user.shell))) {
    throw Error("the rootfs has a user '" + name + "' already",
                "Choose another name, or drop it from 'users'.");
  }
  const auto gid = std::to_string(user.gid);
  const bool new_group = add_account(system, contents, "etc/group", 2, gid, name + ":x:" + gid + ":");
  if (system.find("etc/shadow") != nullptr)
    add_account(system, contents, "etc/shadow", 0, name, name + ":*:::::::");
  if (new_group && system.find("etc/gshadow") != nullptr)
    add_account(system, contents, "etc/gshadow", 0, name, name + ":*::");
  if (system.follow(user.home) == nullptr) system.put(user.home, {.uid = user.uid, .gid = user.gid});
}

}  // namespace

StepPtr with_additions(Inputs& inputs, const StepPtr& system) {
  const auto& rootfs = *inputs.spec.rootfs;
  if (rootfs.files.empty() && rootfs.users.empty()) return system;
  steps::Step step{.name = inputs.step_name("add users and files"), .definition = {{"additions", 1}}};
  step.inputs = {
      {"system", system},
      {"files", steps::constant_step("the added files", read_additions(rootfs, inputs.store), inputs.store)}};
  for (const auto& user : rootfs.users)
    step.definition["users"].push_back({user.name, user.uid, user.gid, user.home, user.shell});
  for (const auto& file : rootfs.files) {
    step.definition["files"].push_back(
        {file.path, file.mode ? Json(*file.mode) : Json(), file.uid, file.gid});
  }
  step.run = [rootfs](steps::Context& context) {
    auto result = context.input("system");
    for (const auto& user : rootfs.users) add_user(result, user, context.store);
    const auto added = context.input("files");
    for (std::size_t i = 0; i < rootfs.files.size(); ++i) {
      add_file(result, rootfs.files[i], *added.find(std::to_string(i)), added.subtree(std::to_string(i)));
    }
    return result;
  };
  return steps::make_step(std::move(step));
}

}  // namespace rootsmith::recipes
