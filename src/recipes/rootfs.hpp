#pragma once

#include "recipes/inputs.hpp"

namespace rootsmith::recipes {

// Packages unpacked or installed, then the spec's users, files and commands.
StepPtr rootfs_step(Inputs& inputs);

}  // namespace rootsmith::recipes
