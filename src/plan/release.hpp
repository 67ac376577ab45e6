#pragma once

#include "plan/project_build.hpp"

namespace rootsmith::plan {

struct Release {
  std::vector<action::Output> outputs;
  // By an output's name, the step whose file "held.json" says which pins it holds.
  std::map<std::string, StepPtr> held;
  // See Project::licences.
  StepPtr licences;
};

// Its four steps: build, finish, test and package.
Release plan_release(Planner& planner, const ReleaseGround& ground);

// The version from the source or the command line, or else the spec's. It may be empty.
std::string release_version(const Planner& planner);
// The spec's name, with that version.
std::string release_name(const Planner& planner);
// The variables that the release's command and its test get.
std::map<std::string, std::string> release_environment(const Planner& planner);

}  // namespace rootsmith::plan
