#pragma once

#include "lock/lock.hpp"

// A source's section holds upstream's tarball, and after it Debian's patches if the source takes them.
namespace rootsmith::lock {

// The name of the pin that holds a source package's patches.
inline std::string name_of_patches(const std::string& package) { return package + "/debian"; }

// Null if the section has none.
const Package* patches_in(const Section& section);

// Without Debian's epoch, revision and marks of repacking: "1:1.3.dfsg+really1.3.1-1" is "1.3.1".
std::string upstream_version(std::string_view debian_version);

}  // namespace rootsmith::lock
