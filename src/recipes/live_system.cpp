#include "recipes/live_system.hpp"

#include "steps/command.hpp"
#include "store/checkout.hpp"
#include "tree/folder.hpp"

namespace rootsmith::recipes {
namespace {

sandbox::Sandbox system_sandbox(store::Store& store, const target::Architecture& architecture,
                                const tree::Tree& emulator, const fs::path& work) {
  sandbox::Sandbox sandbox{.root = work / "root", .as_root = true};
  if (&architecture != &target::build_architecture()) {
    store::check_out(store, emulator, work / "emulator");
    sandbox.emulation = {&architecture, work / "emulator" / steps::qemu_path(architecture)};
  }
  return sandbox;
}

}  // namespace

sandbox::Sandbox enter_read_only(store::Store& store, tree::Tree system,
                                 const target::Architecture& architecture, const tree::Tree& emulator,
                                 const fs::path& work) {
  for (const auto* folder : {"dev", "proc", "tmp"}) system.put(folder, tree::Entry::directory());
  store::check_out(store, system, work / "root");
  return system_sandbox(store, architecture, emulator, work);
}

sandbox::Sandbox enter_writable(store::Store& store, const tree::Tree& system,
                                const target::Architecture& architecture, const tree::Tree& emulator,
                                const fs::path& work, sandbox::Owners& owners) {
  auto sandbox = system_sandbox(store, architecture, emulator, work);
  sandbox.root_writable = true;
  tree::write_folder(system, store, sandbox.root);
  for (const auto& [path, entry] : system.entries()) {
    // `work` is closed to other users, so set-id bits are safe here.
    if (entry.kind == tree::Kind::file && entry.mode > 0777)
      fs::permissions(sandbox.root / path, fs::perms(entry.mode));
    if (entry.uid != 0 || entry.gid != 0) owners.set(sandbox.root / path, {entry.uid, entry.gid});
  }
  return sandbox;
}

tree::Tree read_system(store::Store& store, const fs::path& root, const sandbox::Owners& owners) {
  const auto files = tree::read_folder(root, store, tree::Modes::exact);
  tree::Tree system;
  for (auto [path, entry] : files.entries()) {
    const auto owner = owners.get(root / path);
    entry.uid = owner.uid;
    entry.gid = owner.gid;
    system.put(path, entry);
  }
  return system;
}

}  // namespace rootsmith::recipes
