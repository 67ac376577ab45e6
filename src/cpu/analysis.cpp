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

// Finds the tests of the CPU, and what they vouch for at each use. `doubts` has one for each program.
std::deque<Answers> follow_answers(LinkedGraphs& graphs, Features available,
                                   const std::vector<Doubts>& doubts) {
  auto& programs = graphs.programs;
  std::deque<Answers> answers;
  for (std::size_t i = 0; i < programs.size(); ++i)
    answers.emplace_back(programs[i], available, doubts[i]).follow({});
  graphs.find_contexts();
  for (int round = 0; round < most_rounds && std::ranges::any_of(programs, has_uncovered_use); ++round) {
    bool found_more = false;
    for (std::size_t i = 0; i < programs.size(); ++i)
      found_more |= answers[i].follow(suspects_in(programs[i]));
    if (!found_more) break;
    graphs.find_contexts();
  }
  return answers;
}

// Returns whether it found new ones.
bool add_doubts(std::deque<Answers>& answers, std::vector<Doubts>& doubts) {
  bool has_grown = false;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const auto before = doubts[i].count();
    doubts[i].add(answers[i].find_doubts());
    has_grown |= doubts[i].count() != before;
  }
  return has_grown;
}

// The features that are vouched for at each use and each node of a program.
struct Vouched {
  explicit Vouched(const Program& program) {
    for (const auto& use : program.listing.uses) uses.push_back(use.vouched);
    for (const auto& node : program.graph.nodes) nodes.push_back(node.vouched);
  }

  std::vector<Features> uses, nodes;
};

// Whether a test guards any use that can run. A libc's own tests are not put in doubt.
bool relies_on_tests(const std::deque<Program>& programs, const std::vector<Vouched>& at_start) {
  for (std::size_t i = 0; i < programs.size(); ++i) {
    const auto& graph = programs[i].graph;
    for (std::size_t index = 0; const auto& use : programs[i].listing.uses) {
      const auto& node = graph.nodes[graph.function_at(use.address)];
      const auto guarded = use.missing & ~at_start[i].uses[index++] & ~programs[i].uncovered(use);
      if (guarded != 0 && node.is_reached && !node.is_of_libc) return true;
    }
  }
  return false;
}

// Leaves the program as it was at the start, before any answer was followed.
void forget_tests(Program& program, const Vouched& at_start) {
  for (std::size_t i = 0; i < at_start.uses.size(); ++i) program.listing.uses[i].vouched = at_start.uses[i];
  for (auto& node : program.graph.nodes) {
    node.vouched = 0;
    node.answers = node.picked = node.is_reached = false;
  }
  for (auto& edge : program.graph.edges) edge.vouched = 0;
  program.demands = 0;
}

// A run that trusts less must not clear more, as it would for a resolver whose test it no longer sees.
void limit_vouched(Program& program, const Vouched& most) {
  for (std::size_t i = 0; i < most.uses.size(); ++i) program.listing.uses[i].vouched &= most.uses[i];
  for (std::size_t i = 0; i < most.nodes.size(); ++i) program.graph.nodes[i].vouched &= most.nodes[i];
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
  const std::vector<Vouched> at_start(programs.begin(), programs.end());
  std::vector<Doubts> doubts(programs.size());
  auto answers = follow_answers(graphs, available, doubts);
  const auto mark_all_allowed = [&] {
    for (std::size_t i = 0; i < programs.size(); ++i)
      mark_allowed(programs[i], [&](const Node& each) { return is_allowed(i, each); });
  };
  // Only this first run can fail a file. A place that is in doubt may still hold nothing but answers.
  if (std::ranges::any_of(programs, has_uncovered_use)) {
    mark_all_allowed();
    find_exposed_uses(graphs, answers);
  }
  for (int round = 0;
       round < most_rounds && relies_on_tests(programs, at_start) && add_doubts(answers, doubts); ++round) {
    const std::vector<Vouched> before(programs.begin(), programs.end());
    for (std::size_t i = 0; i < programs.size(); ++i) forget_tests(programs[i], at_start[i]);
    answers.clear();
    answers = follow_answers(graphs, available, doubts);
    for (std::size_t i = 0; i < programs.size(); ++i) limit_vouched(programs[i], before[i]);
    if (std::ranges::any_of(programs, has_uncovered_use)) mark_all_allowed();
  }
  std::ranges::for_each(programs, vouch_for_wrappers_of_xgetbv);
}

}  // namespace rootsmith::cpu
