#include "release/plan_report.hpp"

#include <fmt/format.h>

#include <array>

#include "steps/plan.hpp"

namespace rootsmith::release {
namespace {

using State = steps::Planned::State;

const char* state_name(State state) {
  constexpr std::array names{"cached", "run", "waiting"};
  return names.at(static_cast<std::size_t>(state));
}

Strings group_row(const std::string& group, const std::vector<steps::Planned>& planned) {
  std::map<State, std::size_t> counts{{State::cached, 0}};
  std::size_t total = 0;
  for (const auto& each : planned) {
    if (each.step->group != group) continue;
    ++counts[each.state];
    ++total;
  }
  return {state_name(counts.rbegin()->first), group,
          fmt::format("{} of {} cached", counts[State::cached], total)};
}

}  // namespace

std::string plan_text(const std::vector<Graph>& graphs, const store::Store& store) {
  std::vector<Strings> rows;
  for (const auto& graph : graphs) {
    const auto planned = steps::plan(graph.targets(), store);
    std::set<std::string> groups;
    for (const auto& [step, state, reason] : planned) {
      if (step->group.empty()) {
        rows.push_back({state_name(state), step->name, reason});
      } else if (groups.insert(step->group).second) {
        rows.push_back(group_row(step->group, planned));
      }
    }
  }
  return format_table(rows);
}

Json plan_json(const std::vector<Graph>& graphs, const store::Store& store) {
  Json jobs = Json::array();
  for (const auto& graph : graphs) {
    Json listed = Json::array();
    for (const auto& [step, state, reason] : steps::plan(graph.targets(), store)) {
      listed.push_back({{"name", step->name},
                        {"state", state_name(state)},
                        {"reason", reason},
                        {"sandboxed", step->sandboxed}});
    }
    jobs.push_back({{"name", graph.job->spec.name}, {"steps", listed}});
  }
  return {{"version", 1}, {"jobs", jobs}};
}

}  // namespace rootsmith::release
