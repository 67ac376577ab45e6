#pragma once

#include "release/graph.hpp"

namespace rootsmith::release {

// A pinned input, and the part that it plays in a graph's outputs.
struct Component {
  std::string section;
  lock::Package package;
  // Kinds of output.
  Strings contained_in;
  Strings needed_for;

  std::string package_url() const;
};

// Leaves out what none of the outputs needs.
std::vector<Component> components_of(const Graph& graph);

}  // namespace rootsmith::release
