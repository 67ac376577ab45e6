#pragma once

#include "packages/resolving.hpp"

namespace rootsmith::packages::deb {

// The files of a source package, at the highest version that fits. Throws Error if no mirror has them.
// `earlier` tells which entries of its changelog are new.
std::vector<lock::Package> resolve_source(const spec::Source& source, const lock::Section& earlier,
                                          Context& context);

// Whether the section pins that source package, at a version that fits, with or without its patches.
bool pins_source(const lock::Section& section, const spec::Source& source);

}  // namespace rootsmith::packages::deb
