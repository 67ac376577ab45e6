#pragma once

#include "plan/toolchain.hpp"

namespace rootsmith::plan {

struct FinishedRelease {
  StepPtr files;
  // The command's result, which has the linker's records.
  StepPtr build;
  // The sysroot without the spec's libraries. It may be null.
  StepPtr system;
  // What the command ran in.
  StepPtr image;
};

// The built-in `holdings`, with all that the release could have taken code from.
StepPtr plan_holdings(Planner& planner, const FinishedRelease& release,
                      const std::optional<Toolchain>& toolchain);

}  // namespace rootsmith::plan
