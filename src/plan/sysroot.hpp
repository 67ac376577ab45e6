#pragma once

#include "plan/planner.hpp"

namespace rootsmith::plan {

struct Sysroot {
  StepPtr whole;
  // The libc and the kernel's headers alone: all that building a compiler may depend on.
  StepPtr libc;
  // That, or less of it, for what the libc's own build needs too.
  StepPtr headers;
  // These fail if that is newer than the target's glibc or CPU.
  std::vector<StepPtr> libc_checks;
  // These fail if the whole is not what the spec asked for.
  std::vector<StepPtr> checks;
};

// Both trees are empty for a spec with no sysroot.
Sysroot plan_sysroot(Planner& planner);

}  // namespace rootsmith::plan
