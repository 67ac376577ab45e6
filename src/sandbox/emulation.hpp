#pragma once

#include <functional>

#include "sandbox/sandbox.hpp"

namespace rootsmith::sandbox {

// Whether a user namespace may have binfmt_misc handlers of its own, as from Linux 6.7.
bool has_private_binfmt();

// bubblewrap's options for the emulation's CPU model.
Strings emulation_options(const Emulation& emulation);

// Returns what the child must do, before it starts bubblewrap, to make foreign programs run. That is null
// if the host runs them already. No setting of the host changes. If neither way works, it throws for a QEMU
// and warns for a launcher.
std::function<bool()> prepare_emulation(const Emulation& emulation);

}  // namespace rootsmith::sandbox
