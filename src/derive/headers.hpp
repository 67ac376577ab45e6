#pragma once

#include "derive/interface.hpp"
#include "tree/tree.hpp"

namespace rootsmith::derive {

// Reads the version from the headers. Symbol versions can mislead: CentOS 7's glibc 2.17 defines a version
// 2.18 on aarch64.
std::optional<std::string> glibc_version(const tree::Tree& sysroot, const tree::Contents& contents);

// Makes glibc's headers agree with libraries that have lost the names in `gone`.
void lower_headers(tree::Tree& sysroot, const std::string& floor, const Names& gone,
                   tree::Contents& contents);

}  // namespace rootsmith::derive
