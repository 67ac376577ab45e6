#pragma once

#include "build/runner.hpp"
#include "execute/remote_executor.hpp"

namespace rootsmith::build {

struct Services {
  execute::SharedCache& shared;
  execute::RemoteExecutor* remote = nullptr;
};

// Each step of the graphs: cached or not, and why. The text gives a group of steps one line.
std::string plan_text(const std::vector<PlannedBuild>& builds, const Services& services,
                      const store::Store& store);
// Also has the matrix of the jobs with work left, which names each by its spec's address.
Json plan_json(const std::vector<PlannedBuild>& builds, const Services& services, const store::Store& store);
// Returns the graphs of all the builds, joined into one.
Json graph_report(const std::vector<PlannedBuild>& builds);

}  // namespace rootsmith::build
