#pragma once

#include "yaml/shape.hpp"

namespace rootsmith::recipe {

// The schema of recipe.yaml.
const yaml::Shape& recipe_schema();

}  // namespace rootsmith::recipe
