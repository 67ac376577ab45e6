#pragma once

#include "attest/planned_build.hpp"

namespace rootsmith::attest {

// OpenVEX: the CVEs that the patches of the build's sources fix. Null if there is none, as a document needs a
// statement.
Json make_vex(const PlannedBuild& build, const Json& manifest, const action::Results& results,
              const store::Store& store);

}  // namespace rootsmith::attest
