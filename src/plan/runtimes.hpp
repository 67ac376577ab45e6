#pragma once

#include "plan/toolchain.hpp"

namespace rootsmith::plan {

// Patterns for the toolchain's shared runtimes that no system has.
Strings own_runtimes(Planner& planner);

// What must be shipped with these files: "files" to lay over them, and licences to put "beside" them.
// Null for a toolchain that has no such runtimes.
StepPtr runtimes_for(Planner& planner, const std::string& what, const StepPtr& files,
                     const Toolchain& toolchain, const Strings& private_folder = {});

}  // namespace rootsmith::plan
