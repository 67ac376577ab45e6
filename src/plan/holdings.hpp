#pragma once

#include "plan/release.hpp"

namespace rootsmith::plan {

// The built-in `holdings` on some files of the release, with all that `build` could have taken code from.
StepPtr plan_holdings(Planner& planner, const std::string& what, const StepPtr& files, const StepPtr& build,
                      const ReleaseGround& ground);

// The built-in `package-binaries` on a section of the lock. Null unless it has Debian's packages.
StepPtr debian_binaries_of(Planner& planner, const std::string& section);

}  // namespace rootsmith::plan
