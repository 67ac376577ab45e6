#include "build/logs.hpp"

#include "execute/forecast.hpp"
#include "yaml/suggest.hpp"

namespace rootsmith::build {
namespace {

const action::Step& command_named(const std::vector<PlannedBuild>& builds, const std::string& name) {
  Strings known;
  std::vector<const action::Step*> exact, partial;
  for (const auto* step : in_order(targets_of(builds))) {
    if (step->command() == nullptr) continue;
    known.push_back(builds.size() > 1 ? step->name : step->short_name());
    if (step->name == name || step->short_name() == name) exact.push_back(step);
    if (known.back().find(name) != std::string::npos) partial.push_back(step);
  }
  const auto& found = exact.empty() ? partial : exact;
  if (found.size() == 1) return *found[0];
  throw UsageError(
      (found.empty() ? "no step that runs a command is named '" : "several steps are named like '") + name +
          "'",
      known.empty() ? "This spec runs no command." : yaml::suggest(name, known));
}

}  // namespace

std::vector<StepLog> find_logs(const std::vector<PlannedBuild>& builds, const store::Store& store) {
  const auto targets = targets_of(builds);
  std::map<const action::Step*, std::optional<Digest>> keys;
  for (const auto& each : execute::forecast(targets, store)) keys[each.step] = each.key;
  std::vector<StepLog> logs;
  for (const auto* step : in_order(targets)) {
    if (step->command() == nullptr) continue;
    if (const auto log = execute::find_log(*step, keys[step], store)) logs.push_back({step->name, *log});
  }
  return logs;
}

StepLog log_named(const std::vector<PlannedBuild>& builds, const std::string& name,
                  const store::Store& store) {
  const auto& step = command_named(builds, name);
  const auto logs = find_logs(builds, store);
  if (const auto found = std::ranges::find(logs, step.name, &StepLog::step); found != logs.end())
    return *found;
  throw Error(
      step.name + ": the store has no log of it",
      "It has not run here, or 'cache gc' dropped its log. 'rootsmith build --rebuild' runs it again.");
}

}  // namespace rootsmith::build
