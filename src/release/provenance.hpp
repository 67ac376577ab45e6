#pragma once

#include "release/graph.hpp"

namespace rootsmith::release {

// An in-toto statement with SLSA provenance 1. It is not signed, and names no time or machine.
Json make_provenance(const Graph& graph, const Json& manifest);

}  // namespace rootsmith::release
