#pragma once

#include <functional>

#include "sandbox/sandbox.hpp"

namespace rootsmith::sandbox {

// Whether a user namespace may have binfmt_misc handlers of its own, as from Linux 6.7.
bool has_private_binfmt();

// What a child must do before it starts bubblewrap for foreign programs to run; null if the host
// already runs them. No setting of the host changes. Throws if neither way is open.
std::function<bool()> prepare_emulation(const Emulation& emulation);

}  // namespace rootsmith::sandbox
