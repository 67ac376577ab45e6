#pragma once

#include <span>

#include "recipe/variables.hpp"

// The variables that pass between rootsmith and recipes. A recipe's options and its own variables are not
// here.
namespace rootsmith::recipe {

struct Term {
  // One word; at most one; any number; "true" or no word.
  enum class Type { word, optional, list, flag };

  std::string name;
  Type type;
  // Who gives it, as in "It comes only from ...".
  std::string source;
  std::string meaning;
};

// From recipes/variables.yaml, in its order.
std::span<const Term> vocabulary();
// Null if there is none.
const Term* find_term(const std::string& name);

// Whether the variable describes the spec or its target. No option may override such a variable.
bool is_fact(const std::string& name);

bool has_type(const Strings& words, Term::Type type);
// Throws UsageError if the vocabulary has a variable of that name, and of another type.
void check_type(const yaml::Value& variable);

}  // namespace rootsmith::recipe
