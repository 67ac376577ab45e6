#pragma once

#include "plan/image.hpp"

namespace rootsmith::plan {

// What a release is built in and for.
struct ReleaseGround {
  const Image& image;
  const std::optional<Toolchain>& toolchain;
  // The image without the toolchain.
  StepPtr rootfs;
  // The sysroot without the spec's libraries, or null.
  StepPtr system;
  // The build waits for these.
  std::vector<StepPtr> checks;
};

struct Release {
  std::vector<action::Output> outputs;
  // By an output's name, the step whose file "held.json" says which pins it holds.
  std::map<std::string, StepPtr> held;
};

// Its four steps: build, finish, test and package.
Release plan_release(Planner& planner, const ReleaseGround& ground);

// The spec's, unless the source or the command line gave one. It may be empty.
std::string release_version(const Planner& planner);
// The spec's name, with that version.
std::string release_name(const Planner& planner);
// What its command and its test see.
std::map<std::string, std::string> release_environment(const Planner& planner);

}  // namespace rootsmith::plan
