#pragma once

#include "action/action.hpp"
#include "sandbox/owners.hpp"
#include "tree/tree.hpp"

// Reads what a command left in a folder of ours, whatever modes it gave it. That may change those modes.
namespace rootsmith::execute {

// Follows no link.
struct stat status_of(const fs::path& path);

// Reads a command's result. Every file belongs to root, and has mode 0644 or 0755 unless the command keeps
// modes.
tree::Tree read_results(const fs::path& folder, tree::Contents& contents, const action::Command& command);
// The empty files of `side`, and those that have the symbols of a stripped one that is collected from
// `folder`.
tree::Tree read_side_results(const fs::path& side, const fs::path& folder, tree::Contents& contents,
                             const action::Command& command);
// Reads a whole system, with its exact modes and owners.
tree::Tree read_system(const fs::path& folder, tree::Contents& contents, const sandbox::Owners& owners);

}  // namespace rootsmith::execute
