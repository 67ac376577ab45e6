#pragma once

#include "recipes/inputs.hpp"

// LLVM's own headers and libraries in an image, for programs that embed it.
namespace rootsmith::recipes {

inline const std::string llvm_sdk_folder = "opt/llvm";

// What goes in that folder.
StepPtr llvm_sdk_step(Inputs& inputs);

// Its result is one file, "offers.json": the version, and which kinds of library there are.
StepPtr llvm_sdk_offers_step(Inputs& inputs, const StepPtr& sdk);

Environment llvm_sdk_variables();

}  // namespace rootsmith::recipes
