#pragma once

#include "packages/resolving.hpp"

namespace rootsmith::packages::deb {

std::vector<lock::Package> resolve(const spec::PackageSet& set, const Pins& pins, Context& context);

}  // namespace rootsmith::packages::deb
