#pragma once

#include "release/graph.hpp"

namespace rootsmith::release {

inline constexpr int manifest_version = 1;

// The manifest's "outputs".
Json describe_outputs(const Graph& graph, const steps::Results& results, const store::Store& store);

// The manifest's "derived_glibc"; null where the sysroot's glibc is a real one.
Json derivation_report(const Graph& graph, const steps::Results& results, const store::Store& store);

// What was built, and from what. It holds no time, and nothing of the machine that built it.
Json make_manifest(const Graph& graph, const steps::Results& results, const store::Store& store);

}  // namespace rootsmith::release
