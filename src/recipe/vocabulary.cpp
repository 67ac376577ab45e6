#include "recipe/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace rootsmith::recipe {

std::span<const Term> vocabulary() {
  static const auto terms = [] {
    const std::map<std::string, Term::Type> types{{"word", Term::Type::word},
                                                  {"optional", Term::Type::optional},
                                                  {"list", Term::Type::list},
                                                  {"flag", Term::Type::flag}};
    std::vector<Term> all;
    for (const auto& source : yaml::read_yaml(shipped_path("recipes/variables.yaml")).items) {
      for (const auto& term : source.items) {
        const auto comma = term.text.find(", ");
        all.push_back(
            {term.key, types.at(term.text.substr(0, comma)), source.key, term.text.substr(comma + 2)});
      }
    }
    return all;
  }();
  return terms;
}

const Term* find_term(const std::string& name) {
  const auto all = vocabulary();
  const auto found = std::ranges::find(all, name, &Term::name);
  return found != all.end() ? &*found : nullptr;
}

bool is_fact(const std::string& name) {
  const auto* term = find_term(name);
  return term != nullptr && term->source.starts_with("the spec") && name != "CONFIGURE";
}

bool has_type(const Strings& words, Term::Type type) {
  if (type == Term::Type::flag) return words.empty() || words == Strings{"true"};
  return type == Term::Type::list || words.size() == 1 || (words.empty() && type == Term::Type::optional);
}

void check_type(const yaml::Value& variable) {
  const auto* term = find_term(variable.key);
  if (term == nullptr || has_type(variable.texts(), term->type)) return;
  throw variable.where.error(
      fmt::format("{} takes one word, and has {}", variable.key, variable.items.size()),
      fmt::format("It is {}.", term->meaning));
}

}  // namespace rootsmith::recipe
