#pragma once

#include "build/recorded.hpp"

namespace rootsmith::build {

// A manifest of version 1 has a spec, a lock and scripts, but no graph. This plans one with the data in
// compat/manifest-1, and returns it as version 2 records it. It adds the files of that plan to
// recorded.local.
Json graph_of_version_1(Recorded& recorded, store::Store& store);

// A checkout as rootsmith 0.1 read it, which knew outputs by their names and asked git only for a commit.
tree::Tree source_of_first_releases(const Json& manifest, const spec::Checkout& checkout,
                                    store::Store& store);

}  // namespace rootsmith::build
