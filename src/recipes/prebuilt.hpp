#pragma once

#include "recipes/inputs.hpp"

namespace rootsmith::recipes {

// conda-forge's GCC and binutils, with the tool names and sysroot folder of one built from source.
StepPtr prebuilt_gcc(Inputs& inputs);

}  // namespace rootsmith::recipes
