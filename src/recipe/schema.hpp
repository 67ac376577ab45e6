#pragma once

#include "yaml/shape.hpp"

namespace rootsmith::recipe {

// Of recipe.yaml.
const yaml::Shape& recipe_schema();

}  // namespace rootsmith::recipe
