#pragma once

#include "packages/resolving.hpp"

namespace rootsmith::packages::conda {

// The set's named packages. Its files are not seen by the solver.
std::vector<lock::Package> resolve(const spec::PackageSet& set, const Pins& pins, Context& context);

}  // namespace rootsmith::packages::conda
