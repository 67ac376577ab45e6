#pragma once

#include "build/runner.hpp"

namespace rootsmith::build {

struct Vendored {
  std::size_t files = 0;
  std::uint64_t bytes = 0;
};

// Copies every input of these specs and manifests into a folder. What it holds already stays.
Vendored vendor(const Strings& specs_and_manifests, const fs::path& folder, packages::LockPolicy policy,
                store::Store& store, store::Downloads& downloads);

}  // namespace rootsmith::build
