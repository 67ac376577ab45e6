#pragma once

#include "recipe/variables.hpp"

namespace rootsmith::recipe {

// Throws UsageError for a word that is not in `known`. Words that contain a variable are not checked.
void check_among(const yaml::Value& given, const Strings& known, const std::string& what);

// Throws UsageError if the keys of a recipe's role fit the schema, but could not work as written.
void check_role(const yaml::Value& recipe);

// Checks likewise the variables by which a compiler describes itself.
void check_compiler(const yaml::Value& recipe, const Variables& variables);

}  // namespace rootsmith::recipe
