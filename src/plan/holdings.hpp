#pragma once

#include "plan/release.hpp"

namespace rootsmith::plan {

// The built-in `holdings` on some files of the release, with all that `build` could have taken code from.
StepPtr plan_holdings(Planner& planner, const std::string& what, const StepPtr& files, const StepPtr& build,
                      const Project& project, const ReleaseGround& ground);
// Its file "held.json" alone.
StepPtr list_of_held(Planner& planner, const std::string& what, const StepPtr& holdings);

// The built-in `package-binaries` on a section of the lock. Null unless it has Debian's packages.
StepPtr debian_binaries_of(Planner& planner, const std::string& section);

}  // namespace rootsmith::plan
