#pragma once

#include "recipes/inputs.hpp"

namespace rootsmith::recipes {

// The top folder of a toolchain with Clang, lld and LLVM's tools added. `gnu_tools` may be null.
// Clang uses their GCC's runtime libraries, and LLVM's own are built where they have none.
StepPtr with_clang(Inputs& inputs, const StepPtr& gnu_tools, const StepPtr& libc);

}  // namespace rootsmith::recipes
