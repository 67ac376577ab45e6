#pragma once

#include "packages/resolving.hpp"

namespace rootsmith::packages::rpm {

// Where a repository does not sign its index, each chosen package is fetched and its own signature checked.
std::vector<lock::Package> resolve(const spec::PackageSet& set, const Pins& pins, Context& context);

}  // namespace rootsmith::packages::rpm
