#pragma once

#include "execute/names.hpp"

namespace rootsmith::execute {

struct Forecast {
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
  // Set if its inputs are known. It is the key of an exact result, even if the store has only an inexact one.
  std::optional<Digest> key;
};

// What a build would do, without fetching or running anything.
std::vector<Forecast> forecast(const std::vector<StepPtr>& targets, const store::Store& store,
                               const Results& shared = {});

// What stands for the result of a local or a transient step, which the scheduler does not run.
std::optional<Digest> result_without_work(const Step& step, const action::InputDigests& inputs);

// Remembers what a step of this name last ran with, so that a later plan can say what changed.
void remember_action(const Step& step, const Json& action, store::Store& store);

}  // namespace rootsmith::execute
