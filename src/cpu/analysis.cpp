#include "cpu/analysis.hpp"

#include "cpu/exposure.hpp"
#include "cpu/runtimes.hpp"
#include "cpu/trials.hpp"

namespace rootsmith::cpu {
namespace {

// How far up the calls a test of a field is looked for, and in how much code.
constexpr int most_callers = 8;
constexpr std::uint64_t most_suspect_bytes = 4 << 20;
// What a guarded function hands to others counts too, so one round may help the next.
constexpr int most_rounds = 3;

bool has_uncovered_use(const Program& program) {
  return std::ranges::any_of(program.listing.uses,
                             [&](const Use& use) { return program.uncovered(use) != 0; });
}

// The functions that hold an unexplained use, and those that lead to them with no test on the way.
std::vector<std::size_t> suspects_in(const Program& program) {
  const auto& graph = program.graph;
  std::vector<std::int8_t> depths(graph.nodes.size(), -1);
  std::vector<std::size_t> suspects;
  std::uint64_t bytes = 0;
  const auto add = [&](std::size_t index, int depth) {
    if (depths[index] >= 0 || index >= graph.function_count || bytes > most_suspect_bytes) return;
    depths[index] = static_cast<std::int8_t>(depth);
    bytes += graph.nodes[index].size();
    suspects.push_back(index);
  };
  for (const auto& use : program.listing.uses) {
    if (program.uncovered(use) != 0) add(graph.function_at(use.address), 0);
  }
  for (int depth = 0; depth < most_callers && !suspects.empty(); ++depth) {
    for (const auto& edge : graph.edges) {
      if (!edge.is_import && edge.vouched == 0 && depths[edge.to] == depth) add(edge.from, depth + 1);
    }
  }
  return suspects;
}

// In an archive, to call another member's small function that probes is to probe.
void add_probes_of_other_members(std::deque<Program>& programs) {
  std::set<std::string_view> probers;
  for (const auto& program : programs) {
    for (const auto& [name, index] : program.graph.exports) {
      if (const auto& node = program.graph.nodes[index]; node.probes && node.is_small()) probers.insert(name);
    }
  }
  for (auto& program : programs) {
    auto& graph = program.graph;
    for (const auto& edge : graph.edges) {
      if (edge.calls && edge.is_import && probers.contains(program.file.symbols[edge.to].name))
        graph.probes.push_back({edge.address, Probe::Kind::flag_word});
    }
    std::ranges::sort(graph.probes, {}, &Probe::address);
  }
}

void mark_allowed(Program& program, const std::function<bool(const Node&)>& is_allowed) {
  for (const auto& node : std::span(program.graph.nodes).first(program.graph.function_count)) {
    const auto uses = program.uses_in({node.start, node.end});
    if (uses.empty() || !is_allowed(node)) continue;
    for (auto& use : uses) use.is_allowed = true;
  }
}

}  // namespace

void analyse(std::deque<Program>& programs, Features available, const IsAllowed& is_allowed) {
  if (std::ranges::all_of(programs, [](const Program& each) { return each.listing.uses.empty(); })) return;
  for (std::size_t i = 0; i < programs.size(); ++i) {
    programs[i].graph = make_call_graph(programs[i].file, programs[i].listing);
    vouch_for_runtimes(programs[i], available);
  }
  if (std::ranges::none_of(programs, has_uncovered_use)) return;
  if (programs.size() > 1) add_probes_of_other_members(programs);
  for (auto& program : programs) mark_trials(program);
  LinkedGraphs graphs(programs);
  std::deque<Answers> answers;
  for (auto& program : programs) answers.emplace_back(program, available).follow({});
  graphs.find_contexts();
  for (int round = 0; round < most_rounds && std::ranges::any_of(programs, has_uncovered_use); ++round) {
    bool found_more = false;
    for (std::size_t i = 0; i < programs.size(); ++i)
      found_more |= answers[i].follow(suspects_in(programs[i]));
    if (!found_more) break;
    graphs.find_contexts();
  }
  if (std::ranges::none_of(programs, has_uncovered_use)) return;
  for (std::size_t i = 0; i < programs.size(); ++i)
    mark_allowed(programs[i], [&](const Node& each) { return is_allowed(i, each); });
  find_exposed_uses(graphs, answers);
}

}  // namespace rootsmith::cpu
