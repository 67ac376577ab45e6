#pragma once

#include "packages/locking.hpp"
#include "plan/plan.hpp"

namespace rootsmith::test {

inline action::Graph graph_of(const spec::Spec& spec, const Strings& only = {}) {
  return plan::plan_build(spec, packages::read_current_lock(spec), {}, only).graph;
}

// One pin for each section, so that a spec with no lock plans without a network.
inline lock::Lock stand_in_lock(const spec::Spec& spec) {
  lock::Lock lock;
  const auto pin = [&](const std::string& section, lock::Format format, const std::string& name) {
    lock.sections[section].packages.push_back(
        {format, name, "1", "all", "", {.mirror = "debian", .path = name + ".tar", .sha256 = sha256(name)}});
  };
  for (const auto& [section, set] : spec.package_sets)
    pin(section, lock::Format::deb, section + "-" + sha256(join(set.packages, " ")).hex().substr(0, 8));
  for (const auto& [section, source] : spec.sources) {
    const auto name = section + "-" + source.package_version;
    pin(section, lock::Format::source, name);
    if (source.takes_patches) pin(section, lock::Format::source, name + "/debian");
  }
  return lock;
}

}  // namespace rootsmith::test
