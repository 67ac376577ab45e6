#pragma once

#include "attest/planned_build.hpp"

namespace rootsmith::attest {

// An in-toto statement with SLSA provenance 1. It is not signed, and names no time or machine.
Json make_provenance(const PlannedBuild& build, const Json& manifest);

}  // namespace rootsmith::attest
