#pragma once

#include "spec/yaml_names.hpp"

// What the schemas of specs and of recipes share.
namespace rootsmith::spec::shapes {

using namespace yaml::shapes;

Shape file();
Shape other_spec();
Shape tree_path();
Shape recipe_name();
Shape version();
Shape cpe();
Shape address();
Shape download();
Shape repository();
// Those that say how a source tarball is unpacked.
std::vector<Shape> unpacking_fields();

}  // namespace rootsmith::spec::shapes
