#include "execute/sharing.hpp"

#include <algorithm>
#include <set>

#include "base/parallel.hpp"
#include "execute/forecast.hpp"

namespace rootsmith::execute {

bool worth_sharing(const Step& step, const std::vector<StepPtr>& targets) {
  const auto is_this = [&](const StepPtr& target) { return target.get() == &step; };
  const auto is_made = [](const auto& input) { return !input.second->local_tree(); };
  // A target that only packs the user's own files is not shared, as that would publish them for no gain.
  return step.command() != nullptr ||
         (std::ranges::any_of(targets, is_this) && std::ranges::any_of(step.action.inputs, is_made));
}

Results imported_results(const std::vector<StepPtr>& targets, const store::Store& store) {
  Results imported;
  for (const auto& [step, key] : recipe_keys(targets)) {
    if (const auto result = store.find_result(key)) imported[step] = *result;
  }
  return imported;
}

Results find_shared(const std::vector<StepPtr>& targets, const store::Store& store,
                    const SharedLookup& lookup) {
  constexpr unsigned lookups_at_once = 4;
  const auto keys = recipe_keys(targets);
  const auto imported = imported_results(targets, store);
  std::set<const Step*> lacking;
  for (const auto& planned : forecast(targets, store)) {
    if (planned.state != Forecast::State::cached && worth_sharing(*planned.step, targets))
      lacking.insert(planned.step);
  }

  Results found;
  std::set<const Step*> seen;
  std::vector<const Step*> next;
  const auto visit = [&](const StepPtr& step) {
    if (!imported.contains(step.get()) && seen.insert(step.get()).second) next.push_back(step.get());
  };
  std::ranges::for_each(targets, visit);
  while (!next.empty()) {
    const auto level = std::exchange(next, {});
    std::vector<std::optional<Digest>> results(level.size());
    parallel_for(level.size(), lookups_at_once, [&](std::size_t i) {
      if (lacking.contains(level[i])) results[i] = lookup(*level[i], keys.at(level[i]));
    });
    for (std::size_t i = 0; i < level.size(); ++i) {
      if (results[i]) {
        found[level[i]] = *results[i];
        continue;
      }
      std::ranges::for_each(level[i]->after, visit);
      for (const auto& [name, input] : level[i]->action.inputs) visit(input);
    }
  }
  return found;
}

}  // namespace rootsmith::execute
