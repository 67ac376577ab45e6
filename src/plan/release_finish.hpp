#pragma once

#include "plan/toolchain.hpp"

namespace rootsmith::plan {

struct Finished {
  StepPtr files;
  // Each program's debug data, at its path with ".debug" after it. Null without `split_debug`.
  StepPtr debug;
};

// Splits off debug data, bundles libraries and adds the runtimes, as the spec says.
Finished plan_finish(Planner& planner, const StepPtr& collected, const std::optional<Toolchain>& toolchain);

// The built-in `linked-files`, as the release's scripts need no others.
StepPtr linked_files(Planner& planner, const std::string& what, const StepPtr& files);

// Patterns for the libraries that all customers have, by target.installed and target.systems.
Strings customers_libraries(const spec::Spec& spec);

}  // namespace rootsmith::plan
