#pragma once

#include <string>

#include "base/files.hpp"

namespace rootsmith::spec {

// Writes NAME.yaml, a spec that builds as it is, and returns its path. Never overwrites.
fs::path write_starter(std::string name, const fs::path& folder = {});

}  // namespace rootsmith::spec
