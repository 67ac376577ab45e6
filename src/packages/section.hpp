#pragma once

#include "packages/resolving.hpp"

// One section of a lock, from what a spec asks for.
namespace rootsmith::packages {

// Of all that bears on which files are chosen, and of no path of this machine.
Digest request_digest(const spec::PackageSet& set);
Digest request_digest(const spec::Source& source);

// What an earlier section still holds a set to.
Pins pins_for(const spec::PackageSet& set, const lock::Section& earlier);

// A file that `earlier` holds keeps the date that it has there.
lock::Section resolve_section(const spec::PackageSet& set, const Pins& pins, const lock::Section& earlier,
                              Context& context);
lock::Section resolve_section(const std::string& name, const spec::Source& source,
                              const lock::Section& earlier, Context& context);
lock::Section resolve_section(const spec::BaseImage& base, const lock::Section& earlier, Context& context);

}  // namespace rootsmith::packages
