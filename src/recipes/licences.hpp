#pragma once

#include <set>

#include "recipes/inputs.hpp"

namespace rootsmith::recipes {

std::set<std::string> licences_named_in(const std::string& copyright);

// Debian's indexes name no licence. This step's file "licences" is JSON that lists, by package, those
// that its copyright file names.
StepPtr licences_step(Inputs& inputs, const std::string& section);

}  // namespace rootsmith::recipes
