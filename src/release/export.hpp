#pragma once

#include "release/graph.hpp"

namespace rootsmith::release {

// Leaves alone a file that it wrote, and that has not changed since.
void export_blob(const Digest& content, const fs::path& file, store::Store& store);

// Writes a finished graph's outputs, manifest, SBOM, provenance and checksums into a folder, and returns
// their paths.
std::vector<fs::path> export_outputs(const Graph& graph, const steps::Results& results,
                                     const fs::path& folder, store::Store& store);

}  // namespace rootsmith::release
