#pragma once

#include "release/build.hpp"

namespace rootsmith::release {

// Each step of the graphs: cached or not, and why. The text gives a group of steps one line.
std::string plan_text(const std::vector<Graph>& graphs, SharedCache& shared, const store::Store& store);
// Also has the matrix of the jobs with work left, which names each by its spec's address.
Json plan_json(const std::vector<Graph>& graphs, SharedCache& shared, const store::Store& store);

}  // namespace rootsmith::release
