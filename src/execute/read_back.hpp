#pragma once

#include "sandbox/owners.hpp"
#include "tree/tree.hpp"

// Reads what a command left in a folder of ours, whatever modes it gave it. That may change those modes.
namespace rootsmith::execute {

// Follows no link.
struct stat status_of(const fs::path& path);

// With modes 0644 and 0755, and all root's. The last two are as in action::Command.
tree::Tree read_results(const fs::path& folder, tree::Contents& contents, const Strings& collect,
                        bool keeps_names);
// With exact modes and owners.
tree::Tree read_system(const fs::path& folder, tree::Contents& contents, const sandbox::Owners& owners);

}  // namespace rootsmith::execute
