#pragma once

#include "build/runner.hpp"

namespace rootsmith::build {

// Each step of the graphs: cached or not, and why. The text gives a group of steps one line.
std::string plan_text(const std::vector<PlannedBuild>& builds, execute::SharedCache& shared,
                      const store::Store& store);
// Also has the matrix of the jobs with work left, which names each by its spec's address.
Json plan_json(const std::vector<PlannedBuild>& builds, execute::SharedCache& shared,
               const store::Store& store);
// Their graphs as one.
Json graph_report(const std::vector<PlannedBuild>& builds);

}  // namespace rootsmith::build
