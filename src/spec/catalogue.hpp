#pragma once

#include "spec/spec.hpp"

// The libraries that have a recipe.
namespace rootsmith::spec {

// Throws UsageError if there is none. Its message starts with `asked`.
const Recipe& library_recipe(const Recipes& recipes, const std::string& name, const std::string& asked);

// Fills in what the recipe knows of a library, under what the spec's `entry` has set. Throws UsageError if it
// cannot be built for the spec's target.
void apply_recipe(const Recipe& recipe, const Value& entry, const Strings& needs, const Spec& spec,
                  Library& library);

}  // namespace rootsmith::spec
