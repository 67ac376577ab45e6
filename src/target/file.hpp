#pragma once

#include "base/files.hpp"
#include "target/target.hpp"

namespace rootsmith::target {

// Reads a file of targets/, whose name is the machine's. Returns one Architecture for each libc that has a
// port to the machine, the usual libc first. Throws UsageError.
std::vector<Architecture> read_architectures(const fs::path& file, const std::vector<LibcFile>& libcs);

}  // namespace rootsmith::target
