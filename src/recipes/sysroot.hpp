#pragma once

#include "recipes/inputs.hpp"

namespace rootsmith::recipes {

struct Sysroot {
  StepPtr whole;
  // glibc and the kernel's headers alone: all that building a compiler may depend on.
  // It fails if they are newer than the target's glibc or CPU.
  StepPtr libc;
};

// Both are empty for a spec with no sysroot.
Sysroot sysroot_steps(Inputs& inputs);

// A system's files, made to work from any folder.
StepPtr relocated_sysroot_step(Inputs& inputs, const std::string& what, const StepPtr& files);

}  // namespace rootsmith::recipes
