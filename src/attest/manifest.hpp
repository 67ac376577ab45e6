#pragma once

#include "attest/planned_build.hpp"

namespace rootsmith::attest {

inline constexpr int manifest_version = 2;

// What was built, and from what. It holds no time, and nothing of the machine that built it.
Json make_manifest(const PlannedBuild& build, const action::Results& results, const store::Store& store);

// The manifest's "outputs".
Json describe_outputs(const action::Graph& graph, const action::Results& results, const store::Store& store);

// The manifest's "files" as a tree.
tree::Tree embedded_files(const Json& manifest, tree::Contents& contents);

}  // namespace rootsmith::attest
