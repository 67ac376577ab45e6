#pragma once

#include "build/build.hpp"

namespace rootsmith::build {

// What one spec's plan is made from, beside rootsmith and its data.
struct PlanInputs {
  const Job& job;
  Strings only;
  LocalFiles local;
};

// The store's note of the last build of some specs into a folder. Planning is pure, so while its inputs, the
// store's results and the files in the folder are as noted, the same build would write nothing.
class LastBuild {
 public:
  LastBuild(const std::vector<PlanInputs>& inputs, const BuildOptions& options, store::Store& store);

  // Returns what the last build gave, or nothing if anything has changed since.
  std::optional<std::vector<Built>> if_current() const;
  void note(const std::vector<StepPtr>& targets, const std::vector<Built>& built);

 private:
  store::Store& store_;
  fs::path folder_;
  std::string name_;
  // Empty for a build that must always be planned.
  std::string inputs_;
};

}  // namespace rootsmith::build
