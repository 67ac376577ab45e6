#pragma once

#include "plan/image.hpp"

namespace rootsmith::plan {

// The folders to pack, by the output's name: the release, and its debug data if that is split off.
// `system` is the sysroot without the spec's libraries, and may be null. The build waits for `checks`.
std::map<std::string, StepPtr> plan_release(Planner& planner, const Image& image,
                                            const std::optional<Toolchain>& toolchain, const StepPtr& system,
                                            const std::vector<StepPtr>& checks);

}  // namespace rootsmith::plan
