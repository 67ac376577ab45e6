#pragma once

#include "packages/locking.hpp"
#include "plan/plan.hpp"

namespace rootsmith::test {

inline action::Graph graph_of(const spec::Spec& spec, const Strings& only = {}) {
  return plan::plan_build(spec, packages::read_current_lock(spec), {}, only).graph;
}

}  // namespace rootsmith::test
