#pragma once

#include "base/files.hpp"

namespace rootsmith::sandbox {

// In a child: makes chown and stat calls wait for a supervisor, and sends the descriptor on which
// they arrive through `socket`. Changes of identity succeed without effect.
bool install_owner_filter(int socket);

// In the parent: that descriptor.
Descriptor receive_owner_listener(int socket);

}  // namespace rootsmith::sandbox
