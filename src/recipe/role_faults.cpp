#include "recipe/role_faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "recipe/role.hpp"
#include "recipe/spellings.hpp"
#include "recipe/vocabulary.hpp"
#include "yaml/suggest.hpp"

namespace rootsmith::recipe {
namespace {

using yaml::Value;

void check_keys_suit_role(const Value& recipe) {
  static const std::map<std::string, Strings> read_by{
      {"libc", {"options", "variants", "needs"}}, {"library", {}}, {"runner", {}}};
  const auto role = role_provided(recipe);
  if (!read_by.contains(role)) return;
  for (const auto* key : role_keys) {
    if (recipe[key] && std::ranges::count(read_by.at(role), key) == 0)
      throw recipe[key].where.error(fmt::format("a {} takes no '{}'", role, key),
                                    "Remove it, or move it to the recipe of a tool.");
  }
}

void check_options(const Value& options) {
  std::set<std::string> taken;
  for (const auto& option : options.items) {
    const auto choices = option["type"].text == "flag" ? Strings{"true", "false"} : option["of"].texts();
    for (const auto* key : {"default", "always"}) {
      if (!choices.empty()) check_among(option[key], choices, option.key + "." + key);
    }
    for (const auto& name : {variable_of_option(option), option["others"].text}) {
      if (name.empty() || (!is_fact(name) && taken.insert(name).second)) continue;
      throw option.where.error(fmt::format("the option {} would replace the variable {}", option.key, name),
                               "Give it a 'variable' of another name.");
    }
  }
}

}  // namespace

void check_among(const Value& given, const Strings& known, const std::string& what) {
  for (const auto& word : given.texts()) {
    if (word.find('@') == word.npos && std::ranges::count(known, word) == 0)
      throw given.where.error(fmt::format("{} cannot be '{}'", what, word), yaml::suggest(word, known));
  }
}

void check_role(const Value& recipe) {
  check_keys_suit_role(recipe);
  check_options(recipe["options"]);
  for (const auto* key : {"needs", "variants", "installs"}) {
    for (const auto& entry : recipe[key].items) {
      check_condition(entry["when"]);
      check_condition(entry["that"]);
    }
  }
  Strings sections;
  for (const auto& tool : spellings::tools) sections.emplace_back(tool.key);
  check_among(recipe["replaces"], sections, "replaces");
  if (const auto& path = recipe["adds"]["environment"]["PATH"])
    throw path.where.error("a recipe cannot set PATH", "Install its programs in bin, which is on the PATH.");
}

void check_compiler(const Value& recipe, const Variables& variables) {
  const auto& where = (recipe["variables"] ? recipe["variables"] : recipe["schema"]).where;
  for (const auto* name : {"C_DRIVER", "CXX_DRIVER", "CXX_LIBRARY", "CHECKS", "REPORTED_CHECKS"}) {
    if (!variables.contains(name))
      throw where.error(fmt::format("a compiler needs the variable {}", name),
                        fmt::format("It is {}.", find_term(name)->meaning));
  }
  const auto& reported = variables.words("REPORTED_CHECKS", where);
  for (const auto& check : variables.words("CHECKS", where)) {
    if (std::ranges::count(reported, check) == 0)
      throw where.error("CHECKS has '" + check + "', and REPORTED_CHECKS has not",
                        yaml::suggest(check, reported));
  }
}

}  // namespace rootsmith::recipe
