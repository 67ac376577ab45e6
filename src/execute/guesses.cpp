#include "execute/guesses.hpp"

#include "execute/forecast.hpp"
#include "execute/perform.hpp"

namespace rootsmith::execute {

Guesses guesses_in(const std::vector<action::StepPtr>& targets, const action::Results& given) {
  Guesses guesses;
  for (const auto* step : in_order(targets, given)) {
    if (step->guesses.empty() || given.contains(step)) continue;
    for (const auto& [name, input] : step->action.inputs) {
      for (const auto* below : in_order({input}, given)) {
        if (below->command() != nullptr) guesses[below] = step->guesses;
      }
    }
  }
  return guesses;
}

void work_on_guesses(const std::vector<action::StepPtr>& guesses, action::Results known, store::Store& store,
                     const std::stop_token& command_done) {
  try {
    for (const auto* step : in_order(guesses, known)) {
      if (known.contains(step)) continue;
      // A guess is not worth a download.
      if (command_done.stop_requested() || !step->action.downloads.empty()) return;
      const auto key = action::key_of(describe(step->action, known_inputs(*step, known).value()));
      const auto alone = store.lock(key);
      if (!store.find_result(key))
        store.record_result(
            key, store.add_tree(Performance(*step, known, store, {}).run_builtin(*step, store, 1)));
      known[step] = store.find_result(key).value();
    }
  } catch (const std::exception&) {
    // A failed guess is harmless. If the error matters, the step that needs the result will report it.
    return;
  }
}

}  // namespace rootsmith::execute
