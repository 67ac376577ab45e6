#pragma once

#include "plan/planner.hpp"

namespace rootsmith::plan {

struct Sysroot {
  StepPtr whole;
  // The libc and the kernel's headers alone: all that building a compiler may depend on.
  StepPtr libc;
  // The headers of a libc that is built from source, or else all of `libc`. The libc's own build uses them.
  StepPtr headers;
  // These fail if `libc` is newer than the target's glibc or CPU.
  std::vector<StepPtr> libc_checks;
  // These fail if the whole sysroot is not what the spec asked for.
  std::vector<StepPtr> checks;
};

// Both trees are empty for a spec with no sysroot.
Sysroot plan_sysroot(Planner& planner);

}  // namespace rootsmith::plan
