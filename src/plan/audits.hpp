#pragma once

#include "audit/audit.hpp"
#include "plan/planner.hpp"

// Checks that binaries will run where they must.
namespace rootsmith::plan {

// What the programs that run on the spec's host are held to.
audit::Policy host_policy(Planner& planner);

// A toolchain's runtime libraries against the target, and its programs against their host.
std::vector<StepPtr> audit_toolchain(Planner& planner, const StepPtr& compilers, const StepPtr& libc);

// `what` names the files, and `section` is where the spec allows exceptions. `sysroot` may be null.
StepPtr audit_results(Planner& planner, const std::string& what, const std::string& section,
                      const StepPtr& files, const StepPtr& sysroot, const audit::Policy& policy);

}  // namespace rootsmith::plan
