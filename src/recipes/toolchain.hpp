#pragma once

#include "recipes/build_systems.hpp"
#include "recipes/sysroot.hpp"

namespace rootsmith::recipes {

struct Toolchain {
  // The toolchain's top folder in two halves, as the first seldom changes and the second often.
  StepPtr tools;
  StepPtr sysroot;
  // The sysroot by itself, with the libraries that were built into it.
  StepPtr plain_sysroot;
  // The other libraries, by their kind of output.
  std::map<std::string, StepPtr> own_tarballs;
  // These fail the build if it is not fit for use.
  std::vector<StepPtr> checks;
  // Those of the checks whose result has a file "features".
  std::map<Family, StepPtr> trials;
};

// For a spec that has_toolchain.
Toolchain toolchain_steps(Inputs& inputs, const Sysroot& sysroot);

}  // namespace rootsmith::recipes
