#pragma once

#include "release/graph.hpp"

namespace rootsmith::release {

// Writes a finished graph's outputs, manifest and checksums into a folder, and returns their paths.
std::vector<fs::path> export_outputs(const Graph& graph, const steps::Results& results,
                                     const fs::path& folder, store::Store& store);

}  // namespace rootsmith::release
