#pragma once

#include <functional>

#include "sandbox/sandbox.hpp"

namespace rootsmith::sandbox {

// Whether a user namespace may have binfmt_misc handlers of its own, as from Linux 6.7.
bool has_private_binfmt();

// Whether the host has a handler of its own for the machine's programs, as from qemu-user-static.
bool host_runs(const Emulation& emulation);

// Describes how a file starts, with each byte written as \xNN.
struct HeaderPattern {
  std::string magic;
  std::string mask;
};

// Matches the programs that the launcher is to start.
HeaderPattern launcher_pattern(const Emulation& emulation);

// bubblewrap's options for the emulation's CPU model.
Strings emulation_options(const Emulation& emulation);

// Returns what the child must do, before it starts bubblewrap, to make foreign programs run. That is null
// if the host runs them already. No setting of the host changes. If neither way works, it throws for a QEMU.
// A launcher is merely left out; see DirectStarts.
std::function<bool()> prepare_emulation(const Emulation& emulation);

}  // namespace rootsmith::sandbox
