#pragma once

#include "audit/audit.hpp"
#include "plan/planner.hpp"

// Checks that binaries will run where they must.
namespace rootsmith::plan {

// Audits a toolchain's runtime libraries against the target, and its programs against their host.
std::vector<StepPtr> audit_toolchain(Planner& planner, const StepPtr& compilers, const StepPtr& libc);

// `sysroot` has the libraries that were built before it.
StepPtr audit_library(Planner& planner, const spec::Library& library, const StepPtr& built,
                      const StepPtr& sysroot);

// What a release is held to, but for its inputs.
audit::Policy release_policy(const spec::Spec& spec);
// `sysroot` has none of the spec's libraries, and may be null. `debug` is where the names of its functions
// are.
StepPtr audit_release(Planner& planner, const StepPtr& files, const StepPtr& sysroot,
                      const std::vector<StepPtr>& debug);
// Audits a wheel against the policy that the step `policy` chose for it.
StepPtr audit_wheel(Planner& planner, const std::string& what, const StepPtr& files, const StepPtr& policy,
                    const StepPtr& sysroot, const std::vector<StepPtr>& debug);

}  // namespace rootsmith::plan
