#pragma once

#include "target/target.hpp"
#include "tree/tree.hpp"

namespace rootsmith::derive {

// Where a derived sysroot keeps the real glibc, for programs to run on.
inline const std::string base_folder = "usr/lib/glibc-base";
// {"version", "base", "floor", "above_floor": {PATH: [SYMBOL...]}}
inline const std::string report_file = base_folder + "/derived.json";

// Makes a sysroot link as if it had the target's older glibc, the floor. With a floor of 2.17 and a sysroot
// of 2.31, for example, libc.so.6 becomes a stub without getrandom (new in 2.25), and sys/random.h is
// removed. The real glibc moves to `base_folder`.
//
// A sysroot that is no newer than the floor is returned as it is. Its symbolic links must be relative, and
// those to removed files are left dangling. Throws if the floor cannot be derived from this glibc. With
// `refuses_newer_names`, linking a shared library fails if it uses a name that the floor lacks.
tree::Tree derive_sysroot(tree::Tree sysroot, const target::Target& target, tree::Contents& contents,
                          bool refuses_newer_names);

}  // namespace rootsmith::derive
