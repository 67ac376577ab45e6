#pragma once

#include "recipes/sysroot.hpp"

namespace rootsmith::recipes {

struct Toolchain {
  // The toolchain's top folder in two halves, as the first seldom changes and the second often.
  StepPtr tools;
  StepPtr sysroot;
  // These fail the build if it is not fit for use.
  std::vector<StepPtr> checks;
  // One of the checks, whose result has a file "features". Null where there is no compiler.
  StepPtr trial;
};

// For a spec with gcc, or with binutils alone.
Toolchain toolchain_steps(Inputs& inputs, const Sysroot& sysroot);

// CC, CXX and the like, as names on PATH.
Environment tool_variables(const spec::Spec& spec);

}  // namespace rootsmith::recipes
