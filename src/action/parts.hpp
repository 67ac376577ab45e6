#pragma once

#include "action/action.hpp"
#include "tree/tree.hpp"

namespace rootsmith::action {

// The parts as one tree, later ones over earlier ones.
tree::Tree compose(const std::vector<Part>& parts, const std::map<std::string, tree::Tree>& inputs);

void to_json(Json& json, const Part& part);
void from_json(const Json& json, Part& part);

}  // namespace rootsmith::action
