#pragma once

#include "plan/recipe_steps.hpp"

namespace rootsmith::plan {

// What the parts of a plan share. Its arguments must outlive it.
struct Planner {
  Planner(const spec::Spec& for_spec, const lock::Lock& lock, const LocalTrees& local)
      : spec(for_spec),
        local_files(local),
        steps(spec.name, local),
        pins(spec, lock, steps),
        recipes(spec, steps, pins) {}
  Planner(const Planner&) = delete;

  const spec::Spec& spec;
  const LocalTrees& local_files;
  Steps steps;
  Pins pins;
  RecipeSteps recipes;
};

}  // namespace rootsmith::plan
