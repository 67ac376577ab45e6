#pragma once

#include "base/files.hpp"
#include "target/target.hpp"
#include "yaml/shape.hpp"

namespace rootsmith::target {

// Reads targets/NAME.yaml. Throws UsageError.
Architecture read_architecture(const fs::path& file);

// The `variables` of a target or a recipe: each name has a word, or a list of words.
yaml::Shape variables_shape();

}  // namespace rootsmith::target
