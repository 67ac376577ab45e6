#pragma once

#include "execute/names.hpp"

// Some hosts cannot give a command the sandbox that its key promises. The command still runs there, but its
// result is *inexact*: the store keeps it under another key, and it is not shared, nor is anything made from
// it.
namespace rootsmith::execute {

// What this machine's sandbox lacks for the command, each as a clause for a message. Empty if it lacks
// nothing.
Strings weaknesses_here(const action::Command& command);

// The one of those that matters only if the command starts a target program by its own name.
inline constexpr auto launcher_weakness = "target programs start on the target only through TRIPLE-run";

// Whether the command has a launcher that the kernel cannot call.
bool lacks_launcher(const action::Command& command);

// The key for an inexact result of the step. A host with other weaknesses, or none, does not find it.
Digest inexact_key(const Step& step, const Digest& key, const Strings& weaknesses);

// The same with this machine's weaknesses. Nothing if it has none for the step.
std::optional<Digest> inexact_key_here(const Step& step, const Digest& key);

}  // namespace rootsmith::execute
