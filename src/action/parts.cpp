#include "action/parts.hpp"

#include "base/error.hpp"

namespace rootsmith::action {

tree::Tree compose(const std::vector<Part>& parts, const std::map<std::string, tree::Tree>& inputs) {
  tree::Tree whole;
  for (const auto& [name, at, from] : parts) {
    const auto& input = inputs.at(name);
    const auto* top = input.find(from);
    if (top == nullptr)
      throw Error("an input lacks '" + from + "'",
                  "Correct 'from' in the recipe, or what its step installs.");
    if (top->kind == tree::Kind::directory) {
      whole.overlay(input.subtree(from), at);
    } else {
      whole.put(at, *top);
    }
  }
  return whole;
}

void to_json(Json& json, const Part& part) {
  json = {{"input", part.input}, {"at", part.at}, {"from", part.from}};
}

void from_json(const Json& json, Part& part) { part = {json.at("input"), json.at("at"), json.at("from")}; }

}  // namespace rootsmith::action
