#pragma once

#include "audit/workshop.hpp"

namespace rootsmith::test {

inline audit::Policy on_systems(const std::string& names) {
  audit::Policy policy;
  for (const auto& name : split(names, ',')) policy.systems.push_back({target::Systems::shipped().at(name)});
  return policy;
}

inline std::string last_line(const audit::Report& report) { return split(report.text(), '\n').back(); }

}  // namespace rootsmith::test
