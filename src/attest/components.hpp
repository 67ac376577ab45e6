#pragma once

#include "attest/planned_build.hpp"

namespace rootsmith::attest {

// A pinned input, and the part that it plays in a graph's outputs.
struct Component {
  std::string section;
  lock::Package package;
  spec::Origin origin;
  // The names of the outputs that contain it, and of those that only need it to be built.
  Strings contained_in;
  Strings needed_for;
  // Set for a source whose Debian patches are applied: their file, the source package's name, and its suite.
  std::optional<Download> patches;
  std::string source_package;
  std::string suite;
  // Set if the component comes from a project's own lock file.
  std::optional<dependencies::Dependency> dependency;

  std::string package_url() const;
  // The CPE names by which vulnerability scanners recognize a source.
  Strings cpes() const;
};

// The components that the graph uses. `held` has the report of the built-in `holdings` for each release
// output, by name.
std::vector<Component> components_of(const PlannedBuild& build, const Json& held = Json::object());

}  // namespace rootsmith::attest
