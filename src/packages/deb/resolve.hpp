#pragma once

#include "packages/resolving.hpp"

namespace rootsmith::packages::deb {

std::vector<lock::Package> resolve(const spec::PackageSet& set, const Pins& pins, Context& context);

// The upstream tarball of a source package, at the newest version that fits.
lock::Package resolve_source(const spec::Source& source, Context& context);

}  // namespace rootsmith::packages::deb
