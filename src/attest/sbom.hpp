#pragma once

#include "attest/planned_build.hpp"

namespace rootsmith::attest {

// SPDX 2.3, for the outputs that the manifest lists.
Json make_sbom(const PlannedBuild& build, const Json& manifest, const action::Results& results,
               const store::Store& store);

}  // namespace rootsmith::attest
