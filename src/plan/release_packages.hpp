#pragma once

#include "plan/release_finish.hpp"

namespace rootsmith::plan {

// Each of release.packages, and its debug data. `holdings` has the licence texts. All wait for `checks`.
std::vector<action::Output> plan_packages(Planner& planner, const Finished& finished, const StepPtr& holdings,
                                          const std::vector<StepPtr>& checks);

// `name` is the output's, and the end of its file's.
action::Output release_tarball(Planner& planner, const std::string& name, const StepPtr& files);

}  // namespace rootsmith::plan
