#include "execute/forecast.hpp"

#include <set>

#include "base/text.hpp"
#include "execute/sharing.hpp"
#include "execute/weakness.hpp"

namespace rootsmith::execute {
namespace {

std::string note_name(const Step& step) { return "last run of " + step.name; }

std::string list_briefly(const std::set<std::string>& names) {
  constexpr std::size_t most = 3;
  Strings shown(names.begin(), names.end());
  shown.resize(std::min(shown.size(), most));
  return join(shown, ", ") +
         (names.size() > most ? " and " + std::to_string(names.size() - most) + " more" : "");
}

std::string what_changed(const Step& step, const Json& before, const Json& now) {
  if (!before.is_object()) return "not built before";
  std::set<std::string> changed;
  for (const auto& field : action::changed_fields(before, now)) {
    const auto input =
        field.starts_with("inputs/") ? step.action.inputs.find(field.substr(7)) : step.action.inputs.end();
    changed.insert(input != step.action.inputs.end() ? input->second->name
                                                     : field.substr(field.find('/') + 1));
  }
  return changed.empty() ? "its result is no longer in the store" : "changed: " + list_briefly(changed);
}

}  // namespace

std::vector<Forecast> forecast(const std::vector<StepPtr>& targets, const store::Store& store,
                               const Results& shared) {
  auto given = imported_results(targets, store);
  given.insert(shared.begin(), shared.end());
  auto results = given;
  std::vector<Forecast> planned;
  for (const auto* step : in_order(targets, given)) {
    if (given.contains(step)) {
      planned.push_back(
          {step, shared.contains(step) ? Forecast::State::shared : Forecast::State::cached, ""});
      continue;
    }
    const auto inputs = known_inputs(*step, results);
    if (step->local_tree() || step->transient) {
      if (inputs) results[step] = *result_without_work(*step, *inputs);
      continue;
    }
    if (!inputs) {
      std::set<std::string> missing;
      for (const auto& [name, input] : step->action.inputs) {
        if (!results.contains(input.get())) missing.insert(input->group.empty() ? input->name : input->group);
      }
      planned.push_back({step, Forecast::State::waiting, "after " + list_briefly(missing)});
      continue;
    }
    const auto described = describe(step->action, *inputs);
    const auto key = action::key_of(described);
    auto result = store.find_result(key);
    if (const auto other = result ? std::nullopt : inexact_key_here(*step, key))
      result = store.find_result(*other);
    if (result) {
      results[step] = *result;
      planned.push_back({step, Forecast::State::cached, "", key});
    } else {
      planned.push_back({step, Forecast::State::run,
                         what_changed(*step, store.read_note(note_name(*step)), described), key});
    }
  }
  return planned;
}

std::optional<Digest> result_without_work(const Step& step, const action::InputDigests& inputs) {
  return step.transient ? action::key_of(describe(step.action, inputs)) : step.local_tree();
}

void remember_action(const Step& step, const Json& action, store::Store& store) {
  store.write_note(note_name(step), action);
}

}  // namespace rootsmith::execute
