#pragma once

#include "recipes/toolchain.hpp"

namespace rootsmith::recipes {

// The library's files with / at the top: built by the toolchain as it is so far, and audited.
StepPtr library_step(Inputs& inputs, const spec::Library& library, const Toolchain& toolchain);

}  // namespace rootsmith::recipes
