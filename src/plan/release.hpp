#pragma once

#include "plan/image.hpp"

namespace rootsmith::plan {

struct Release {
  // By the name of each one's output.
  std::map<std::string, StepPtr> folders;
  // Its file "held.json" says which pins the release holds. Null in a manifest of version 1.
  StepPtr held;
};

// `system` is the sysroot without the spec's libraries, or null. The build waits for `checks`.
Release plan_release(Planner& planner, const Image& image, const std::optional<Toolchain>& toolchain,
                     const StepPtr& system, const std::vector<StepPtr>& checks);

}  // namespace rootsmith::plan
