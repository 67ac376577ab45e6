// Marks what a function's tests guard. The blocks are guards.hpp's work. Addresses need more, as compilers
// load them before the test that picks one:
//
//     lea fast(%rip), %rax;  lea slow(%rip), %rdx;  test $32, %ebx;  cmovz %rdx, %rax
//
// So a test vouches for the addresses that are taken shortly before it, but for the one that it is seen to
// fall back on, and those that are seen to be used on another outcome.
#include <utility>

#include "cpu/trace.hpp"

namespace rootsmith::cpu {
namespace {

constexpr std::uint64_t test_to_pointer = 128;

class Picker {
 public:
  Picker(Program& program, std::size_t function, const Tests& tests)
      : program_(program),
        tests_(tests),
        graph_(program.graph),
        node_(graph_.nodes[function]),
        body_(program.body_of(function)) {
    find_choices();
  }

  void add(const Selection& selection) {
    for (const auto& edge : edges_near(selection.address)) {
      if (selection.with != 0 ? takes(edge, selection.with) : !takes(edge, selection.without))
        pick(edge, selection.features);
    }
  }

  void add(const Fork& fork) {
    const auto& block = body_.blocks[fork.block];
    const auto test = body_.last_of(block).address;
    Range fallback;
    // By block: whether a CPU that passes the test can get there.
    std::vector<bool> is_open(body_.blocks.size(), true);
    for (const auto next : block.own_next()) {
      const auto range = body_.range_of(body_.blocks[next]);
      if (fork.away_from(body_, next) != 0) fallback = range;
      if (fork.away_from(body_, next) != 0 && node_.is_resolver)
        is_open = body_.reached(0, {{fork.block, next}});
      // That block has an address of its own, so those before the test are for other CPUs.
      if (fork.towards(body_, next) != 0 && takes_function_in(range) && !node_.is_resolver) return;
    }
    for (const auto& edge : edges_near(test)) {
      if ((edge.address < fallback.first || edge.address >= fallback.second) &&
          is_open[body_.block_at(edge.address).value_or(0)])
        pick(edge, fork.if_taken | fork.if_not);
    }
  }

  // Nothing is known of a table that other code reads too.
  void add_rows() {
    std::map<Range, Features> rows;
    for (const auto& row : tests_.rows)
      rows.try_emplace(row.range, row.features).first->second &= row.features;
    for (const auto& [range, features] : rows) {
      for (const auto& edge : graph_.edges_in(range)) {
        if (features != 0 && is_own_table(edge.from))
          program_.guard({{edge.address, edge.address + 1}, features, true});
      }
    }
  }

  // An address that is seen to be used on one outcome gets no more than that outcome vouches for.
  void limit(const std::vector<Outcome>& outcomes) {
    for (const auto& edge : graph_.edges_in({node_.start, node_.end})) {
      if (edge.calls) continue;
      for (const auto& [address, has] : tests_.stored_addresses) {
        if (edge.vouched != 0 && takes(edge, address)) program_.limit(edge, has);
      }
      const auto block = body_.block_at(edge.address);
      if (block && outcomes[*block].lacks != 0 && !comes_before_choice(edge))
        program_.limit(edge, outcomes[*block].has);
    }
    // It may be called through before it is replaced, or not be replaced at all.
    for (const auto place : tests_.replaced_pointers) {
      for (const auto& edge : graph_.edges_in({place, place + 1})) {
        program_.limit(edge, 0);
        program_.graph.nodes[edge.from].is_written = true;
      }
    }
  }

 private:
  void find_choices() {
    last_choice_.resize(body_.blocks.size());
    for (const auto& each : tests_.selections) {
      if (const auto block = body_.block_at(each.address)) last_choice_[*block] = each.address;
    }
    for (const auto& each : tests_.forks) last_choice_[each.block] = UINT64_MAX;
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      for (auto i = body_.blocks.size(); i-- > 0;) {
        for (const auto next : body_.blocks[i].own_next()) {
          if (last_choice_[next] != 0) has_grown |= std::exchange(last_choice_[i], UINT64_MAX) != UINT64_MAX;
        }
      }
    }
  }

  bool is_own_table(std::size_t index) const {
    const auto& table = graph_.nodes[index];
    const auto is_within = [&](std::uint64_t address) { return address - table.start < table.size(); };
    const auto is_from_elsewhere = [&](const Edge& edge) {
      return !edge.is_import && edge.to == index && edge.address - node_.start >= node_.size();
    };
    return !table.is_exported && std::ranges::none_of(tests_.tables_with_other_index, is_within) &&
           std::ranges::none_of(graph_.edges, is_from_elsewhere);
  }

  bool comes_before_choice(const Edge& edge) const {
    const auto block = body_.block_at(edge.address);
    return !block || edge.address <= last_choice_[*block];
  }

  std::span<const Edge> edges_near(std::uint64_t test) const {
    if (node_.is_resolver) return graph_.edges_in({node_.start, node_.end});
    return graph_.edges_in({std::max(node_.start, test - std::min(test, test_to_pointer)),
                            std::min(node_.end, test + test_to_pointer + 1)});
  }

  // One instruction may name a slot of the global offset table, and what that holds.
  bool takes(const Edge& edge, std::uint64_t address) const {
    return std::ranges::any_of(graph_.edges_in({edge.address, edge.address + 1}), [&](const Edge& each) {
      return !each.is_import && address - graph_.nodes[each.to].start < graph_.nodes[each.to].size();
    });
  }

  bool takes_function_in(Range range) const {
    return std::ranges::any_of(graph_.edges_in(range), [&](const Edge& edge) {
      return !edge.calls && !edge.is_import && edge.to < graph_.function_count;
    });
  }

  void pick(const Edge& edge, Features features) {
    const auto falls_back = [&](const Selection& each) {
      return each.features == features &&
             (each.without_at == edge.address || (each.without != 0 && takes(edge, each.without)));
    };
    if (edge.calls || edge.address == tests_.fallback || !comes_before_choice(edge) ||
        std::ranges::any_of(tests_.selections, falls_back))
      return;
    program_.guard({{edge.address, edge.address + 1}, features, true});
  }

  Program& program_;
  const Tests& tests_;
  const CallGraph& graph_;
  const Node& node_;
  const Body& body_;
  // By block, the last address from which a test or a conditional move is still to come. Else 0.
  std::vector<std::uint64_t> last_choice_;
};

}  // namespace

void apply_tests(Program& program, std::size_t function, const Tests& tests) {
  if (tests.count() == 0) return;
  const auto& body = program.body_of(function);
  const auto outcomes = outcomes_of(body, tests.forks, tests.refusals);
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    if (outcomes[i].has != 0) program.guard({body.range_of(body.blocks[i]), outcomes[i].has});
  }
  for (const auto& [block, address, features] : tests.refusals)
    program.guard({{address, body.range_of(body.blocks[block]).second}, features});
  for (const auto& guard : tests.conditionals) program.guard(guard);
  Picker picker(program, function, tests);
  for (const auto& selection : tests.selections) picker.add(selection);
  for (const auto& fork : tests.forks) picker.add(fork);
  picker.add_rows();
  picker.limit(outcomes);
}

}  // namespace rootsmith::cpu
