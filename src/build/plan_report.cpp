#include "build/plan_report.hpp"

#include <fmt/format.h>

#include <array>

#include "action/graph_json.hpp"
#include "execute/forecast.hpp"
#include "execute/sharing.hpp"
#include "plan/image.hpp"

namespace rootsmith::build {
namespace {

using State = execute::Forecast::State;

const char* state_name(State state) {
  constexpr std::array names{"cached", "shared", "run", "waiting"};
  return names.at(static_cast<std::size_t>(state));
}

// Nothing unless it is a command that may run, and there is a server.
std::optional<std::string> reason_to_stay(const action::Step& step, State state, const Services& services) {
  if (services.remote == nullptr || step.command() == nullptr || state < State::run) return std::nullopt;
  return services.remote->reason_to_stay(*step.command());
}

Strings group_row(const std::string& group, const std::vector<execute::Forecast>& planned) {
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

std::string plan_text(const std::vector<PlannedBuild>& builds, const Services& services,
                      const store::Store& store) {
  std::vector<Strings> rows;
  for (const auto& build : builds) {
    const auto planned =
        execute::forecast(build.graph.targets(), store, services.shared.find(build.graph.targets()));
    std::set<std::string> groups;
    for (const auto& [step, state, reason, key] : planned) {
      if (step->group.empty()) {
        rows.push_back({state_name(state), step->name, reason});
        if (const auto stay = reason_to_stay(*step, state, services))
          rows.back().push_back(stay->empty() ? "remote" : "local: " + *stay);
      } else if (groups.insert(step->group).second) {
        rows.push_back(group_row(step->group, planned));
      }
    }
  }
  return format_table(rows);
}

Json plan_json(const std::vector<PlannedBuild>& builds, const Services& services, const store::Store& store) {
  Json jobs = Json::array();
  Json matrix = Json::array();
  for (const auto& build : builds) {
    const auto targets = build.graph.targets();
    Json listed = Json::array();
    Strings to_build;
    bool complete = true;
    for (const auto& [step, state, reason, key] :
         execute::forecast(targets, store, services.shared.find(targets))) {
      listed.push_back({{"name", step->name},
                        {"state", state_name(state)},
                        {"reason", reason},
                        {"sandboxed", step->command() != nullptr}});
      if (const auto stay = reason_to_stay(*step, state, services))
        listed.back().update({{"remote", stay->empty()}, {"local_because", *stay}});
      if (state < State::run) continue;
      // Local folders are packed wherever they are needed.
      complete &= !execute::worth_sharing(*step, targets);
      if (step->command() != nullptr) to_build.push_back(step->name);
    }
    Json job{{"name", build.spec.name}, {"spec", build.spec.address}, {"to_build", to_build}};
    if (build.spec.rootfs) job["platform"] = plan::image_platform(build.spec).text();
    if (!complete) matrix.push_back(job);
    job["steps"] = listed;
    jobs.push_back(job);
  }
  return {{"version", 1}, {"jobs", jobs}, {"matrix", {{"include", matrix}}}};
}

Json graph_report(const std::vector<PlannedBuild>& builds) {
  action::Graph all;
  for (const auto& build : builds) {
    all.outputs.insert(all.outputs.end(), build.graph.outputs.begin(), build.graph.outputs.end());
    for (const auto& [name, step] : build.graph.reports)
      all.reports[builds.size() > 1 ? step->name : name] = step;
  }
  auto json = to_json(all);
  json["version"] = 1;
  return json;
}

}  // namespace rootsmith::build
