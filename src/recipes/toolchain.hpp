#pragma once

#include "recipes/sysroot.hpp"

namespace rootsmith::recipes {

struct Toolchain {
  // The toolchain's top folder in two halves, as the first seldom changes and the second often.
  StepPtr tools;
  StepPtr sysroot;
  // These fail the build if it is not fit for use. The trial's result has a file "features".
  StepPtr trial;
  StepPtr audit;
};

Toolchain toolchain_steps(Inputs& inputs, const Sysroot& sysroot);

// CC, CXX and the like, as names on PATH.
Environment tool_variables(const spec::Spec& spec);

}  // namespace rootsmith::recipes
