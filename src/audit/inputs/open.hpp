#pragma once

#include "audit/inputs/input.hpp"

namespace rootsmith::store {
class Downloads;
}

namespace rootsmith::audit {

struct Opening {
  // Of an image for several platforms, the one to take. Null takes each.
  const target::Architecture* architecture = nullptr;
  // Called only for a registry's image.
  std::function<store::Downloads&()> downloads;
};

// A binary, a folder, a tarball, a package, an image's archive or layout, or docker://REFERENCE.
// Throws UsageError if there is no such path, and Error for one that cannot be read.
std::vector<Input> open_inputs(const std::string& path, const Opening& opening);

// A package that lies among an input's files.
Input open_package_in(const Location& location);

}  // namespace rootsmith::audit
