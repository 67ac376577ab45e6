#pragma once

#include "action/action.hpp"
#include "sandbox/owners.hpp"
#include "tree/tree.hpp"

// Reads what a command left in a folder of ours, whatever modes it gave it. That may change those modes.
namespace rootsmith::execute {

// Follows no link.
struct stat status_of(const fs::path& path);

// All root's, and with modes 0644 and 0755 unless the command keeps its own.
tree::Tree read_results(const fs::path& folder, tree::Contents& contents, const action::Command& command);
// The empty files of `side`, and those that have the symbols of a stripped one that is collected from
// `folder`.
tree::Tree read_side_results(const fs::path& side, const fs::path& folder, tree::Contents& contents,
                             const action::Command& command);
// With exact modes and owners.
tree::Tree read_system(const fs::path& folder, tree::Contents& contents, const sandbox::Owners& owners);

}  // namespace rootsmith::execute
