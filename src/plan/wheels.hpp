#pragma once

#include "plan/release.hpp"

namespace rootsmith::plan {

// For each Python: build, repair, audit, pack and test. All wheels are one output.
Release plan_wheels(Planner& planner, const ReleaseGround& ground);

}  // namespace rootsmith::plan
