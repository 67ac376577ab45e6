#include "steps/plan.hpp"

#include <set>

#include "base/text.hpp"
#include "steps/sharing.hpp"

namespace rootsmith::steps {
namespace {

std::string note_name(const Step& step) { return "action " + step.name; }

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
  for (const auto& change : Json::diff(before, now)) {
    const auto path = split(change["path"].get<std::string>(), '/');
    if (path.size() < 2 || path[0] == "downloads") {
      changed.insert(path.at(0));
      continue;
    }
    const auto field = replace_all(path[1], "~1", "/");
    const auto input = step.inputs.find(field);
    changed.insert(path[0] == "inputs" && input != step.inputs.end() ? input->second->name : field);
  }
  return changed.empty() ? "its result is no longer in the store" : "changed: " + list_briefly(changed);
}

}  // namespace

std::vector<Planned> plan(const std::vector<StepPtr>& targets, const store::Store& store,
                          const Results& shared) {
  auto given = imported_results(targets, store);
  given.insert(shared.begin(), shared.end());
  auto results = given;
  std::vector<Planned> planned;
  for (const auto* step : in_order(targets, given)) {
    if (given.contains(step)) {
      planned.push_back({step, shared.contains(step) ? Planned::State::shared : Planned::State::cached, ""});
      continue;
    }
    if (step->constant) {
      results[step] = *step->constant;
      continue;
    }
    const auto inputs = known_inputs(*step, results);
    if (!inputs) {
      std::set<std::string> missing;
      for (const auto& [name, input] : step->inputs) {
        if (!results.contains(input.get())) missing.insert(input->group.empty() ? input->name : input->group);
      }
      planned.push_back({step, Planned::State::waiting, "after " + list_briefly(missing)});
      continue;
    }
    const auto action = describe_action(*step, *inputs);
    if (const auto result = store.find_result(key_of(action))) {
      results[step] = *result;
      planned.push_back({step, Planned::State::cached, ""});
    } else {
      planned.push_back(
          {step, Planned::State::run, what_changed(*step, store.read_note(note_name(*step)), action)});
    }
  }
  return planned;
}

void remember_action(const Step& step, const Json& action, store::Store& store) {
  store.write_note(note_name(step), action);
}

}  // namespace rootsmith::steps
