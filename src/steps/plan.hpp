#pragma once

#include "steps/step.hpp"

namespace rootsmith::steps {

struct Planned {
  enum class State {
    cached,
    // A shared cache has it.
    shared,
    run,
    // An input has to be made first. If it comes out as before, this step may be cached after all.
    waiting,
  };

  const Step* step = nullptr;
  State state = State::cached;
  std::string reason;
};

// What a build would do, without fetching or running anything.
std::vector<Planned> plan(const std::vector<StepPtr>& targets, const store::Store& store,
                          const Results& shared = {});

// Remembers what a step of this name last ran with, so that a later plan can say what changed.
void remember_action(const Step& step, const Json& action, store::Store& store);

}  // namespace rootsmith::steps
