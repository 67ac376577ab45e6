#pragma once

#include "base/files.hpp"
#include "target/target.hpp"
#include "yaml/shape.hpp"

namespace rootsmith::target {

// Reads targets/NAME.yaml: its glibc port, then NAME-musl if it has one. Throws UsageError.
std::vector<Architecture> read_architectures(const fs::path& file);

// The `variables` of a target or a recipe: each name has a word, or a list of words.
yaml::Shape variables_shape();

}  // namespace rootsmith::target
