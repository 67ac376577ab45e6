#pragma once

#include "attest/planned_build.hpp"

namespace rootsmith::attest {

// A pinned input, and the part that it plays in a graph's outputs.
struct Component {
  std::string section;
  lock::Package package;
  spec::Origin origin;
  // Kinds of output.
  Strings contained_in;
  Strings needed_for;
  // Of a source package whose patches are applied: their file, and Debian's names for it and its suite.
  std::optional<Download> patches;
  std::string source_package;
  std::string suite;
  // If a project's own lock file names it.
  std::optional<dependencies::Dependency> dependency;

  std::string package_url() const;
  // What scanners match a source by.
  Strings cpes() const;
};

// Those that the graph uses. `held` has the report of the built-in `holdings`, by the name of a release's
// output.
std::vector<Component> components_of(const PlannedBuild& build, const Json& held = Json::object());

}  // namespace rootsmith::attest
