#include "recipe/role.hpp"

#include <algorithm>

#include "base/pattern.hpp"
#include "recipe/recipe.hpp"
#include "yaml/validate.hpp"

namespace rootsmith::recipe {
namespace {

Shape shape_of_option(const Value& option) {
  using namespace yaml::shapes;
  const auto& type = option["type"].text;
  if (type == "flag") return flag();
  if (type == "arguments") return arguments_shape();
  if (type == "names") return list_of(text("^[A-Za-z][A-Za-z0-9_.+-]*$", "one name"));
  const auto word = option["of"] ? one_of(option["of"].texts()) : numeric(text());
  return type == "word" ? word : list_of(word);
}

Strings words_of_option(const Value& option, const Value& given, const Variables& facts) {
  const bool is_given =
      given.kind == Value::Kind::text || !given.items.empty() || (given && option["type"].text != "names");
  auto words = !is_given                         ? facts.expand(option["default"])
               : given.kind == Value::Kind::list ? given.texts()
                                                 : Strings{given.text};
  if (option["type"].text == "flag") {
    const bool is_set = words == Strings{"true"};
    const auto spelt = option["of"].texts();
    return spelt.size() == 2 ? Strings{spelt[is_set ? 1 : 0]} : word_or_none(is_set ? "true" : "");
  }
  if (!option["always"]) return words;
  auto all = facts.expand(option["always"]);
  for (const auto& word : words) {
    if (std::ranges::count(all, word) == 0) all.push_back(word);
  }
  return all;
}

// Splits a bound such as ">=2.17" into itself, ">", "=" and "2.17". Empty if the pattern is not a bound.
Strings parts_of_bound(const std::string& pattern) {
  static const Pattern bound("^([<>])(=?) *([0-9]+(\\.[0-9]+)*)$");
  return bound.groups(pattern);
}

bool fits(const std::string& word, const std::string& pattern) {
  const auto bound = parts_of_bound(pattern);
  if (bound.empty()) return pattern == "*" || pattern == word;
  const auto order = compare_versions(word, bound[3]);
  return order == 0 ? bound[2] == "=" : (order < 0) == (bound[1] == "<");
}

const Value& at_path(const Value& map, const std::string& path) {
  const auto* value = &map;
  for (const auto& key : split(path, '.')) value = &(*value)[key];
  return *value;
}

}  // namespace

std::string role_provided(const Value& recipe) {
  return recipe["provides"].text_or(recipe["library"] ? "library" : "tool");
}

std::string variable_of_option(const Value& option) {
  return option["variable"].text_or(upper_case(option.key));
}

// Catches [--with-x=a,b], which YAML reads as two items.
Shape arguments_shape() {
  using namespace yaml::shapes;
  return list_of(
      text("^(-|[A-Za-z_][A-Za-z0-9_]*=)", "an option or NAME=VALUE, in quotes if it holds a comma"));
}

std::vector<Shape> option_shapes(const Value& options) {
  std::vector<Shape> fields;
  for (const auto& option : options.items)
    fields.push_back(yaml::shapes::field(option.key, shape_of_option(option), option["help"].text));
  return fields;
}

Value checked_options(const Value& options, Value given, const std::string& path) {
  if (!given) return given;
  if (options.items.empty()) throw given.where.error(path + ": this recipe has no options", "Remove them.");
  const auto shape = yaml::shapes::record(option_shapes(options));
  for (auto& entry : given.items) {
    const auto* wanted = shape.child(entry.key);
    if (wanted != nullptr && wanted->type != Shape::Type::list && entry.items.size() == 1)
      entry = {
          .kind = Value::Kind::text, .key = entry.key, .where = entry.where, .text = entry.items[0].text};
  }
  validate(given, shape, path);
  return given;
}

Variables option_variables(const Value& options, const Value& given, const Variables& facts) {
  Variables variables;
  for (const auto& option : options.items) {
    auto& words = variables[variable_of_option(option)];
    words = words_of_option(option, given[option.key], facts);
    if (!option["others"]) continue;
    // The chosen words and the others both keep the recipe's order, so reordering a spec rebuilds nothing.
    auto& others = variables[option["others"].text];
    const auto chosen = std::exchange(words, {});
    for (const auto& word : option["of"].texts())
      (std::ranges::count(chosen, word) > 0 ? words : others).push_back(word);
  }
  return variables;
}

bool holds(const Value& condition, const Variables& variables) {
  return std::ranges::all_of(condition.items, [&](const Value& test) {
    const auto& words = variables.words(test.key, test.where);
    const auto patterns = test.kind == Value::Kind::list ? test.texts() : Strings{test.text};
    return patterns.empty() ? words.empty()
                            : std::ranges::find_first_of(words, patterns, fits) != words.end();
  });
}

void check_condition(const Value& condition) {
  for (const auto& test : condition.items) {
    for (const auto& pattern : test.texts()) {
      if (pattern.find_first_of("<>=!") == 0 && parts_of_bound(pattern).empty())
        throw test.where.error("'" + pattern + "' is no bound on a version",
                               "For example: '>=2.17' or '<19'");
    }
  }
}

void check_needs(const Value& needs, const Variables& variables, const Value& asked, const Value& spec) {
  for (const auto& need : needs.items) {
    // Fill the messages first, so that a misspelt variable in them is reported even when the need is met.
    const auto cause = variables.fill(need["else"]);
    const auto remedy = variables.fill(need["remedy"]);
    if (!holds(need["when"], variables) || holds(need["that"], variables)) continue;
    const auto& own = at_path(asked, need["at"].text);
    const auto& place = own ? own : at_path(spec, need["at"].text);
    throw(place ? place : asked).where.error(cause, remedy);
  }
}

}  // namespace rootsmith::recipe
