#include "execute/stage.hpp"

#include "action/parts.hpp"
#include "base/error.hpp"
#include "execute/read_back.hpp"
#include "store/checkout.hpp"
#include "tree/folder.hpp"
#include "tree/path.hpp"

namespace rootsmith::execute {

Stage::Stage(action::Command command, const std::map<std::string, tree::Tree>& inputs,
             const tree::Contents& contents, store::Store& store)
    : command_(std::move(command)),
      store_(store),
      work_(store.scratch()),
      root_(compose(command_.root, inputs)),
      sandbox_{.root = work_ / "root",
               .root_writable = command_.result.empty(),
               .environment = command_.environment,
               .workdir = command_.workdir,
               .command = command_.arguments,
               .as_root = command_.as_root,
               .sets_capabilities = command_.keeps_attributes,
               .names_host = sandbox::can_name_host()} {
  if (command_.sandbox > action::sandbox_revision)
    throw Error("this rootsmith lacks revision " + std::to_string(command_.sandbox) + " of the sandbox",
                "Upgrade rootsmith.");
  for (const auto& [path, text] : command_.files) root_.put(path, tree::Entry::file(store.add_text(text)));
  for (const auto* path : {"dev", "proc"}) add_mount_point(path);
  const auto tmp = add_mount_point("tmp", is_exact() ? 01777 : 0755);
  if (is_exact()) {
    add_mount_point("sys");
    // Mount the root's own /tmp and not an empty one, so that the command can use what the root has there.
    sandbox_.temporary.clear();
    if (!sandbox_.root_writable) add_mount(tmp, root_.subtree(tmp), true, contents);
  }
  for (const auto& [at, input, writable] : command_.mounts) {
    add_mount(at, input.empty() ? tree::Tree() : inputs.at(input), writable, contents);
    if (at == command_.result) result_folder_ = sandbox_.mounts.back().source;
    if (at == command_.side_result) side_folder_ = sandbox_.mounts.back().source;
  }

  if (const auto& emulation = command_.emulation) {
    sandbox_.emulation = {.name = emulation->name,
                          .elf_machine = emulation->elf_machine,
                          .big_endian = emulation->big_endian,
                          .launcher = emulation->launcher,
                          .magic = emulation->magic,
                          .mask = emulation->mask};
  }
  if (const auto& emulation = command_.emulation; emulation && !emulation->input.empty()) {
    tree::Tree qemu;
    qemu.put("bin/qemu", inputs.at(emulation->input).entries().at(emulation->program));
    check_out(store, qemu, work_ / "emulator");
    sandbox_.emulation->qemu = work_ / "emulator/bin/qemu";
    if (is_exact()) sandbox_.emulation->cpu = emulation->cpu;
  }
  if (sandbox_.root_writable) {
    lay_out_writable_root();
  } else {
    check_out(store, root_, sandbox_.root);
  }
}

// Returns where the path leads.
std::string Stage::add_mount_point(const std::string& path, std::uint32_t mode) {
  auto place = root_.resolve(path).value_or(path);
  for (auto missing = place; root_.find(missing) == nullptr; missing = tree::parent_of(missing))
    scaffolding_.insert(missing);
  if (const auto* old = root_.find(place); old == nullptr || old->kind != tree::Kind::directory)
    root_.put(place, tree::Entry::directory(mode));
  return place;
}

void Stage::add_mount(const std::string& at, const tree::Tree& files, bool writable,
                      const tree::Contents& contents) {
  // Revision 1 left the missing folders above a mount to bubblewrap, which closes them.
  if (!is_exact() && sandbox_.root_writable) add_mount_point(tree::parent_of(at), 0700);
  const auto place = add_mount_point(at);
  const auto source = work_ / "mounts" / place;
  if (fs::exists(source) || std::ranges::any_of(sandbox_.mounts, [&](const auto& other) {
        return ("/" + place).starts_with(other.target + "/");
      }))
    throw Error("two mounts overlap at /" + place);
  tree::write_folder(files, contents, source);
  sandbox_.mounts.push_back({source, "/" + place, writable});
}

void Stage::lay_out_writable_root() {
  if (!sandbox::Supervisor::is_available()) {
    throw Error("files cannot be given owners here, as seccomp cannot supervise a process",
                "Build outside this container, or with its interception of system calls switched off.");
  }
  owners_.attach(supervisor_);
  if (command_.keeps_attributes) owners_.attach_attributes(supervisor_);
  tree::write_folder(root_, store_, sandbox_.root);
  // Go backwards, so that a folder's contents are done before its own mode can close it.
  for (auto last = root_.entries().rbegin(); last != root_.entries().rend(); ++last) {
    const auto& [path, entry] = *last;
    const auto place = sandbox_.root / path;
    if (const sandbox::Owner owner{entry.uid, entry.gid, entry.attributes}; owner != sandbox::Owner())
      owners_.set(status_of(place), owner);
    // write_folder leaves out set-id bits, which are safe in here, and opens every folder to its owner.
    if (entry.kind == tree::Kind::file ? entry.mode > 0777
                                       : entry.kind == tree::Kind::directory && is_exact())
      fs::permissions(place, fs::perms(entry.mode));
  }
}

Process Stage::start() {
  auto process = to_process(sandbox_);
  supervisor_.supervise(process);
  return process;
}

tree::Tree Stage::changed_root() {
  const tree::Patterns is_volatile(command_.volatile_files);
  const auto tmp = root_.resolve("tmp").value_or("tmp") + "/";
  auto system = read_system(sandbox_.root, store_, owners_)
                    .filter([&](const std::string& path, const tree::Entry& entry) {
                      if (!is_exact()) return !is_volatile.match(path);
                      const auto* before = root_.find(path);
                      if (before == nullptr && path.starts_with(tmp)) return false;
                      return (before != nullptr && *before == entry) || !is_volatile.match(path);
                    });
  if (!is_exact()) return system;
  for (auto path = scaffolding_.rbegin(); path != scaffolding_.rend(); ++path) {
    if (system.subtree(*path).empty()) system.erase(*path);
  }
  return system;
}

tree::Tree Stage::result() {
  if (sandbox_.root_writable) return changed_root();
  if (result_folder_.empty()) throw Error("the command has no mount at /" + command_.result);
  auto files = read_results(result_folder_, store_, command_);
  if (!side_folder_.empty())
    files.overlay(read_side_results(side_folder_, result_folder_, store_, command_), command_.side_result);
  return files;
}

}  // namespace rootsmith::execute
