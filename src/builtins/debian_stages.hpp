#pragma once

#include "packages/install.hpp"

namespace rootsmith::builtins {

// The order in which dpkg can install a system from nothing, as indexes into the packages.
struct DebianStages {
  // The essential packages and what they need. They assume each other, so they are first merely unpacked.
  std::vector<std::size_t> essential;
  // What other packages' scripts need before they are even unpacked.
  std::vector<std::size_t> early;
  std::vector<std::size_t> rest;
};

DebianStages debian_stages(const std::vector<packages::Unpacked>& packages, const tree::Contents& contents);

}  // namespace rootsmith::builtins
