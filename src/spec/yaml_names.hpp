#pragma once

#include "recipe/recipe.hpp"
#include "recipe/spellings.hpp"

namespace rootsmith::spec {

namespace spellings = recipe::spellings;
using recipe::Recipe;
using recipe::Recipes;
using recipe::Use;
using recipe::Variables;
using recipe::word_or_none;
using yaml::Location;
using yaml::Shape;
using yaml::Value;

}  // namespace rootsmith::spec
