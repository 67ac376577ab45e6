#pragma once

#include "release/graph.hpp"

namespace rootsmith::release {

// SPDX 2.3, for the outputs that the manifest lists.
Json make_sbom(const Graph& graph, const Json& manifest, const steps::Results& results,
               const store::Store& store);

}  // namespace rootsmith::release
