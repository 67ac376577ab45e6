#include "recipe/variables.hpp"

#include "base/pattern.hpp"
#include "recipe/vocabulary.hpp"
#include "yaml/suggest.hpp"

namespace rootsmith::recipe {

void Variables::update(const Variables& other) {
  for (const auto& [name, given] : other.words_) words_[name] = given;
}

const Strings& Variables::words(const std::string& name, const yaml::Location& where) const {
  if (const auto found = words_.find(name); found != words_.end()) return found->second;
  Strings known;
  for (const auto& entry : words_) known.push_back(entry.first);
  const auto* term = find_term(name);
  throw where.error("the variable @" + name + "@ is not defined",
                    term != nullptr ? std::string("It comes only from ") + term->source +
                                          ". The recipe's 'variables' can give it a default."
                                    : yaml::suggest(name, known));
}

Strings Variables::expand(std::string text, const yaml::Location& where, bool join_all) const {
  static const Pattern reference("@([A-Z][A-Z0-9_]*)(:[^@A-Za-z]?)?@");
  Strings results{""};
  for (auto found = reference.groups(text); !found.empty(); found = reference.groups(text)) {
    const auto at = text.find(found[0]);
    auto choices = words(found[1], where);
    if (join_all || !found[2].empty()) choices = {join(choices, found[2].empty() ? " " : found[2].substr(1))};
    Strings longer;
    for (const auto& start : results) {
      for (const auto& choice : choices) longer.push_back(start + text.substr(0, at) + choice);
    }
    results = std::move(longer);
    text.erase(0, at + found[0].size());
  }
  for (auto& result : results) result += text;
  return results;
}

Strings Variables::expand(const std::string& text, const yaml::Location& where) const {
  return expand(text, where, false);
}

Strings Variables::expand(const yaml::Value& list) const {
  Strings all;
  for (const auto& item : list.items) append(all, expand(item.text, item.where));
  return all;
}

std::string Variables::fill(const std::string& text, const yaml::Location& where) const {
  return expand(text, where, true).at(0);
}

std::map<std::string, std::string> Variables::expand_map(const yaml::Value& map) const {
  std::map<std::string, std::string> all;
  for (const auto& entry : map.items) {
    if (const auto value = expand(entry.text, entry.where); !value.empty())
      all[fill(entry.key, entry.where)] = join(value, " ");
  }
  return all;
}

}  // namespace rootsmith::recipe
