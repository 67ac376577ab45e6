#pragma once

#include "recipes/image.hpp"

namespace rootsmith::recipes {

// The spec's release build: its command run in the image, and the files that it collects, audited.
// `sysroot` is what they are audited against, and `checks` must pass first.
StepPtr user_build_step(Inputs& inputs, const StepPtr& source, const Image& image, const StepPtr& sysroot,
                        const std::vector<StepPtr>& checks);

}  // namespace rootsmith::recipes
