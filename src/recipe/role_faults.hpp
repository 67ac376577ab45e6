#pragma once

#include "recipe/variables.hpp"

namespace rootsmith::recipe {

// Throws UsageError where the keys of a recipe's role have the right shape, and could not work as written.
void check_role(const yaml::Value& recipe);

// The same for the variables by which a compiler describes itself.
void check_compiler(const yaml::Value& recipe, const Variables& variables);

}  // namespace rootsmith::recipe
