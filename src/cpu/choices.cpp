#include "cpu/choices.hpp"

#include <deque>
#include <set>

namespace rootsmith::cpu {
namespace {

// A function that is larger does more than answer a question about the CPU.
constexpr std::uint64_t largest_prober = 1024;
constexpr std::uint64_t probe_to_test = 64, test_to_pointer = 128;
// How far up the calls a test of a field is looked for, and in how much code.
constexpr int most_callers = 8;
constexpr std::uint64_t most_suspect_bytes = 4 << 20;

// To call a function that probes, or to read what it stored, is to probe too.
std::vector<std::uint64_t> probes_and_their_readers(const Program& program) {
  const auto& graph = program.graph;
  auto probes = graph.probes;
  for (const auto& edge : graph.edges) {
    const auto& to = graph.nodes[edge.to];
    if (edge.calls && edge.import == nullptr && to.probes && to.end - to.start <= largest_prober)
      probes.push_back(edge.address);
  }
  std::ranges::sort(probes);
  if (program.file.is_object() || probes.empty()) return probes;
  std::set<std::uint64_t> variables;
  for (const auto& reference : program.listing.references) {
    if (reference.kind != Reference::Kind::store) continue;
    const auto first = std::ranges::lower_bound(probes, graph.nodes[graph.function_at(reference.from)].start);
    if (first != probes.end() && *first < reference.from) variables.insert(reference.to);
  }
  for (const auto& [from, to, kind] : program.listing.references) {
    // A test of one bit may read any byte of a word.
    const bool reads = kind == Reference::Kind::load || kind == Reference::Kind::pointer;
    if (reads && (variables.contains(to) || variables.contains(to & ~std::uint64_t{3})))
      probes.push_back(from);
  }
  std::ranges::sort(probes);
  return probes;
}

// The functions that hold an unexplained use, and those that lead to them with no test on the way.
std::vector<std::size_t> suspects_in(const Analysed& file) {
  const auto& graph = file.graph;
  std::vector<int> depths(graph.nodes.size(), -1);
  std::vector<std::size_t> suspects;
  std::uint64_t bytes = 0;
  const auto add = [&](std::size_t index, int depth) {
    if (depths[index] >= 0 || index >= graph.function_count || bytes > most_suspect_bytes) return;
    depths[index] = depth;
    bytes += graph.nodes[index].end - graph.nodes[index].start;
    suspects.push_back(index);
  };
  for (const auto& use : file.listing.uses) {
    const auto index = graph.function_at(use.address);
    if (!use.guarded && !graph.nodes[index].chosen) add(index, 0);
  }
  for (int depth = 0; depth < most_callers && !suspects.empty(); ++depth) {
    for (const auto& edge : graph.edges) {
      if (edge.import == nullptr && edge.choice == Edge::Choice::none && depths[edge.to] == depth)
        add(edge.from, depth + 1);
    }
  }
  return suspects;
}

// In an archive, to call another member's small function that probes is to probe.
void add_probes_of_other_members(std::span<Analysed> files) {
  std::set<std::string_view> probers;
  for (const auto& file : files) {
    for (const auto& [name, index] : file.graph.exports) {
      if (const auto& node = file.graph.nodes[index]; node.probes && node.is_small()) probers.insert(name);
    }
  }
  for (auto& file : files) {
    auto& graph = file.graph;
    for (const auto& edge : graph.edges) {
      if (edge.calls && edge.import != nullptr && probers.contains(edge.import->name))
        graph.probes.push_back(edge.address);
    }
    std::ranges::sort(graph.probes);
  }
}

void mark_all_chosen(std::span<Analysed> files) {
  std::vector<CallGraph*> graphs;
  for (auto& file : files) {
    for (auto& node : file.graph.nodes) node.is_newer = false;
    for (const auto& use : file.listing.uses)
      file.graph.nodes[file.graph.function_at(use.address)].is_newer |= !use.guarded;
    graphs.push_back(&file.graph);
  }
  mark_chosen(graphs);
}

}  // namespace

bool Program::never_returns(std::uint64_t address) {
  if (listing.region_of(address) == nullptr) return false;
  const auto index = graph.function_at(address);
  const auto& node = graph.nodes[index];
  if (node.never_returns || node.end - node.start > largest_prober / 2 || depth_ > 2)
    return node.never_returns;
  const auto& instructions = body_of(index).instructions;
  return !instructions.empty() && instructions.back().calls &&
         std::ranges::none_of(instructions, [](const auto& each) { return each.returns || each.leaves; });
}

const Body& Program::body_of(std::size_t function) {
  if (const auto found = bodies_.find(function); found != bodies_.end()) return found->second;
  const auto& node = graph.nodes[function];
  ++depth_;
  Body body(listing, {node.start, node.end}, [&](std::uint64_t address) { return never_returns(address); });
  --depth_;
  return bodies_.try_emplace(function, std::move(body)).first->second;
}

void Program::guard(const std::vector<Range>& ranges) {
  for (const auto& range : ranges) {
    auto use = std::ranges::lower_bound(listing.uses, range.first, {}, &Use::address);
    for (; use != listing.uses.end() && use->address < range.second; ++use) use->guarded = true;
    for (const auto& edge : graph.edges_in(range)) {
      if (edge.choice == Edge::Choice::none)
        graph.edges[&edge - graph.edges.data()].choice = Edge::Choice::by_test;
    }
  }
}

void Program::pick_near(std::uint64_t test, bool tables_too) {
  const auto function = graph.function_at(test);
  for (const auto& edge :
       graph.edges_in({test - std::min(test, test_to_pointer), test + test_to_pointer + 1})) {
    const bool is_table = edge.import == nullptr && edge.to >= graph.function_count;
    if (edge.from == function && !edge.calls && edge.choice == Edge::Choice::none &&
        (tables_too || !is_table))
      graph.edges[&edge - graph.edges.data()].choice = Edge::Choice::by_test;
  }
}

void guard_near_probes(Program& program) {
  const auto probes = probes_and_their_readers(program);
  std::set<std::size_t> functions;
  for (const auto address : probes) {
    functions.insert(program.graph.function_at(address));
    program.pick_near(address, false);
  }
  std::vector<Range> ranges;
  for (const auto function : functions) {
    const auto& body = program.body_of(function);
    std::vector<std::uint32_t> tests;
    for (std::uint32_t i = 0; i < body.blocks.size(); ++i) {
      const auto address = body.last_of(body.blocks[i]).address;
      const auto after = std::ranges::upper_bound(probes, address);
      if (body.blocks[i].forks && after != probes.begin() && address - after[-1] <= probe_to_test &&
          after[-1] >= program.graph.nodes[function].start)
        tests.push_back(i);
    }
    body.add_guarded_ranges(tests, ranges, false);
  }
  program.guard(ranges);
}

void find_choices(std::span<Analysed> files) {
  if (std::ranges::all_of(files, [](const Analysed& file) { return file.listing.uses.empty(); })) return;
  std::deque<Program> programs;
  std::vector<AnswerFollower> followers;
  for (auto& file : files) file.graph = make_call_graph(*file.file, file.listing);
  if (files.size() > 1) add_probes_of_other_members(files);
  for (auto& file : files) {
    guard_near_probes(programs.emplace_back(*file.file, file.listing, file.graph));
    followers.emplace_back(programs.back());
  }
  // What a chosen function hands to others counts too, so one round may help the next.
  for (int round = 0; round < 4; ++round) {
    mark_all_chosen(files);
    std::vector<std::vector<std::size_t>> suspects;
    for (const auto& file : files) suspects.push_back(suspects_in(file));
    if (round == 3 || std::ranges::all_of(suspects, [](const auto& each) { return each.empty(); })) return;
    bool found_more = false;
    for (std::size_t i = 0; i < files.size(); ++i) found_more |= followers[i].follow(suspects[i]);
    if (!found_more) return;
  }
}

}  // namespace rootsmith::cpu
