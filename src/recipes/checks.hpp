#pragma once

#include "audit/audit.hpp"
#include "recipes/toolchain.hpp"

namespace rootsmith::recipes {

// Compiles programs with the toolchain, and runs them on the sysroot and the oldest CPU.
StepPtr trial_step(Inputs& inputs, const Toolchain& toolchain, Family family);

// What the programs that run on the spec's host are held to.
audit::Policy host_policy(const spec::Spec& spec);

// Audits the runtime libraries against the target, and the compilers against their host.
StepPtr audit_step(Inputs& inputs, const StepPtr& compilers, const StepPtr& libc);

// The files themselves, if they would run on the policy's target. `sysroot` may be null.
// `what` names them, and `section` is where the spec allows exceptions.
StepPtr audited_step(Inputs& inputs, const std::string& what, const std::string& section,
                     const StepPtr& files, const StepPtr& sysroot, const audit::Policy& policy);

}  // namespace rootsmith::recipes
