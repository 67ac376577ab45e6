#pragma once

#include "target/target.hpp"
#include "tree/tree.hpp"

namespace rootsmith::derive {

// Where a derived sysroot keeps the real glibc, for programs to run on.
inline const std::string base_folder = "usr/lib/glibc-base";
// {"version", "base", "floor", "above_floor": {PATH: [SYMBOL...]}}
inline const std::string report_file = base_folder + "/derived.json";

// A sysroot that links as if its glibc were the target's. One that is no newer is returned as it is.
// Links must be relative; those to what the floor lacks are left dangling. Throws for a floor out of reach.
// With `refuses_newer_names`, a shared library cannot leave those undefined.
tree::Tree derive_sysroot(tree::Tree sysroot, const target::Target& target, tree::Contents& contents,
                          bool refuses_newer_names);

}  // namespace rootsmith::derive
