#pragma once

#include "recipes/inputs.hpp"

namespace rootsmith::recipes {

// The system with the spec's users, files and links.
StepPtr with_additions(Inputs& inputs, const StepPtr& system);

}  // namespace rootsmith::recipes
