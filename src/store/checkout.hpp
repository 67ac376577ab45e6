#pragma once

#include "store/store.hpp"

namespace rootsmith::store {

// Lays a tree out in a folder of the store's scratch space, as hard links to verified blobs.
// Files are 0644 or 0755, and must only ever be mounted read-only.
void check_out(const Store& store, const tree::Tree& tree, const fs::path& folder);

}  // namespace rootsmith::store
