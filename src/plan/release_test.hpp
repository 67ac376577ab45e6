#pragma once

#include "plan/release.hpp"

namespace rootsmith::plan {

// The image, where target programs find only what customers have.
Image customers_image(Planner& planner, const ReleaseGround& ground);

// Runs release.test, or else loads each program and library. Null if there is no test and no cross toolchain.
StepPtr plan_release_test(Planner& planner, const ReleaseGround& ground, const StepPtr& files,
                          const std::vector<StepPtr>& after);

}  // namespace rootsmith::plan
