#pragma once

#include "base/files.hpp"
#include "target/target.hpp"

namespace rootsmith::target {

// The machine with each libc that has a port to it, the usual one first. Its name is the file's. Throws
// UsageError.
std::vector<Architecture> read_architectures(const fs::path& file, const std::vector<LibcFile>& libcs);

}  // namespace rootsmith::target
