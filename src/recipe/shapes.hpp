#pragma once

#include "recipe/recipe.hpp"

namespace rootsmith::recipe {

// Looks in `folder`, and then among the shipped specs, which have the keyrings.
std::optional<fs::path> find_file(const std::string& path, const fs::path& folder);

}  // namespace rootsmith::recipe

// What the schemas of specs, targets and recipes share.
namespace rootsmith::recipe::shapes {

using namespace yaml::shapes;

Shape file();
Shape tree_path();
Shape recipe_name();
Shape version();
Shape cpe();
// A map of variables, each a word or a list.
Shape variables();
Shape address();
Shape download();
Shape repository();
// The fields that say how a source tarball is unpacked.
std::vector<Shape> unpacking_fields();

}  // namespace rootsmith::recipe::shapes
