#pragma once

#include "sandbox/owners.hpp"
#include "sandbox/sandbox.hpp"
#include "store/store.hpp"

namespace rootsmith::recipes {

// A root file system laid out in `work`, with what it takes to run its programs.
// `emulator` holds QEMU, and is used only if the architecture is foreign.
sandbox::Sandbox enter_read_only(store::Store& store, tree::Tree system,
                                 const target::Architecture& architecture, const tree::Tree& emulator,
                                 const fs::path& work);

// The same as a writable copy, whose owners live in `owners`.
sandbox::Sandbox enter_writable(store::Store& store, const tree::Tree& system,
                                const target::Architecture& architecture, const tree::Tree& emulator,
                                const fs::path& work, sandbox::Owners& owners);

// What such a copy has become.
tree::Tree read_system(store::Store& store, const fs::path& root, const sandbox::Owners& owners);

}  // namespace rootsmith::recipes
