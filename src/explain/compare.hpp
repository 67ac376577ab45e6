#pragma once

#include "explain/documents.hpp"

namespace rootsmith::explain {

// Two tarballs, images, folders, manifests, locks or other files, told apart by what they hold.
// Empty only if they are the same. Archives are unpacked below `scratch`.
Findings compare(const fs::path& before, const fs::path& after, const fs::path& scratch);

}  // namespace rootsmith::explain
