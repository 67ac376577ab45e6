#pragma once

#include "recipe/variables.hpp"

namespace rootsmith::recipe {

// Throws UsageError for a word that is not known. One with a variable in it passes.
void check_among(const yaml::Value& given, const Strings& known, const std::string& what);

// Throws UsageError where the keys of a recipe's role have the right shape, and could not work as written.
void check_role(const yaml::Value& recipe);

// The same for the variables by which a compiler describes itself.
void check_compiler(const yaml::Value& recipe, const Variables& variables);

}  // namespace rootsmith::recipe
