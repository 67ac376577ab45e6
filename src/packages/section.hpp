#pragma once

#include "packages/resolving.hpp"

// One section of a lock, from what a spec asks for.
namespace rootsmith::packages {

// A digest of all that decides which files are chosen. No path of this machine goes into it.
Digest request_digest(const spec::PackageSet& set);
Digest request_digest(const spec::Source& source);

// Returns the pins of an earlier section that still apply to the set.
Pins pins_for(const spec::PackageSet& set, const lock::Section& earlier);

// A file that `earlier` holds keeps the date that it has there.
lock::Section resolve_section(const spec::PackageSet& set, const Pins& pins, const lock::Section& earlier,
                              Context& context);
lock::Section resolve_section(const std::string& name, const spec::Source& source,
                              const lock::Section& earlier, Context& context);
lock::Section resolve_section(const spec::BaseImage& base, const lock::Section& earlier, Context& context);

}  // namespace rootsmith::packages
