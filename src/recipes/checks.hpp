#pragma once

#include "recipes/toolchain.hpp"

namespace rootsmith::recipes {

// Compiles programs with the toolchain, and runs them on the sysroot and the oldest CPU.
StepPtr trial_step(Inputs& inputs, const Toolchain& toolchain);

// Audits the runtime libraries against the target, and the compilers against their host.
StepPtr audit_step(Inputs& inputs, const StepPtr& compilers, const StepPtr& libc);

}  // namespace rootsmith::recipes
