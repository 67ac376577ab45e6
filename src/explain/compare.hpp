#pragma once

#include "explain/documents.hpp"

namespace rootsmith::explain {

// Compares two tarballs, images, folders, manifests, locks or other files, whose kind is found from their
// content. The result is empty only if they are the same. Archives are unpacked below `scratch`.
Findings compare(const fs::path& before, const fs::path& after, const fs::path& scratch);

}  // namespace rootsmith::explain
