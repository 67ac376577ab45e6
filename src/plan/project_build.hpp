#pragma once

#include "plan/image.hpp"

namespace rootsmith::plan {

// What a user's project is built in and for.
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

// The source of a release or of wheels, with all that its own lock files name.
struct Project {
  StepPtr source;
  // These two are null if it has no dependencies. The second is the result of dependency-licences.
  StepPtr dependencies;
  StepPtr licences;
  // The configuration files and variables that lead Cargo and Go to the dependencies.
  std::map<std::string, std::string> settings;
  std::map<std::string, std::string> environment;
  // These fail if a lock file is stale.
  std::vector<StepPtr> checks;
};

Project plan_project(Planner& planner, const spec::Checkout& checkout);

// A command in the image, with the source at /workspace. Its result has the records of its links.
Step project_build(Planner& planner, const std::string& what, const Project& project,
                   const ReleaseGround& ground, action::Command command);

}  // namespace rootsmith::plan
