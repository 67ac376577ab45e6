#include "cpu/body.hpp"

#include <set>

namespace rootsmith::cpu {
namespace {

// Each takes a walk over the function.
constexpr std::size_t most_tests = 128;

struct Branches : Trail {
  void jump(std::uint64_t target) override { jumps.emplace_back(from, target); }
  void call(std::uint64_t target) override { called = target; }

  std::uint32_t from = 0;
  std::vector<std::pair<std::uint32_t, std::uint64_t>> jumps;
  std::uint64_t called = 0;
};

// Each is from one block to another.
using Ways = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

// What `start` leads to without those ways, and all that is `seen` already.
std::vector<bool> reached(const std::vector<Body::Block>& blocks, std::uint32_t start, const Ways& without,
                          std::vector<bool> seen = {}) {
  seen.resize(blocks.size());
  seen[start] = true;
  for (std::vector<std::uint32_t> todo{start}; !todo.empty();) {
    const auto index = todo.back();
    todo.pop_back();
    for (const auto next : blocks[index].next) {
      if (seen[next] || std::ranges::count(without, std::pair(index, next)) > 0) continue;
      seen[next] = true;
      todo.push_back(next);
    }
  }
  return seen;
}

}  // namespace

Body::Body(const Listing& listing, Range range, const std::function<bool(std::uint64_t)>& never_returns) {
  const auto& region = *listing.region_of(range.first);
  Branches branches;
  std::vector<bool> goes_on, forks, is_switch;
  for (const auto address : listing.instructions_in(region, range.first, range.second)) {
    branches.called = 0;
    const auto jumps = branches.jumps.size();
    const auto step = listing.decoder->decode(region.code, address, branches);
    const bool has_target = branches.jumps.size() != jumps;
    instructions.push_back(
        {address, static_cast<std::uint8_t>(step.size), step.flow == Flow::call,
         step.is_indirect && !has_target,
         (step.flow == Flow::stop || step.may_return) && !has_target && !step.is_indirect});
    is_switch.push_back(instructions.back().leaves);
    goes_on.push_back(step.flow == Flow::next ||
                      (step.flow == Flow::call && !never_returns(branches.called)));
    forks.push_back(step.flow == Flow::next && (has_target || step.may_return));
    ++branches.from;
  }
  const auto count = static_cast<std::uint32_t>(instructions.size());
  const auto index_of = [&](std::uint64_t address) {
    const auto found = std::ranges::lower_bound(instructions, address, {}, &Instruction::address);
    return found != instructions.end() && found->address == address
               ? static_cast<std::uint32_t>(found - instructions.begin())
               : count;
  };
  const auto runs_into_next = [&](std::uint32_t i) {
    return goes_on[i] && i + 1 < count &&
           instructions[i + 1].address == instructions[i].address + instructions[i].size;
  };
  std::vector<bool> starts(count + 1);
  for (auto& [from, target] : branches.jumps) {
    target = index_of(target);
    starts[target] = starts[from + 1] = true;
    instructions[from].leaves |= target == count;
  }
  std::vector<std::uint32_t> block_of(count), switches;
  std::vector<bool> is_filler;
  const bool is_thumb = (listing.marks[&region - listing.regions.data()][range.first - region.code.start] &
                         Marks::first) == 0 &&
                        range.first % 2 != 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    if (i == 0 || starts[i] || forks[i - 1] || !runs_into_next(i - 1)) blocks.push_back({i});
    blocks.back().end = i + 1;
    block_of[i] = static_cast<std::uint32_t>(blocks.size() - 1);
  }
  for (const auto& [from, target] : branches.jumps) {
    if (target != count) blocks[block_of[from]].next.push_back(block_of[target]);
  }
  for (std::uint32_t i = 0; i < blocks.size(); ++i) {
    auto& block = blocks[i];
    auto& last = instructions[block.end - 1];
    if (runs_into_next(block.end - 1)) block.next.push_back(i + 1);
    last.leaves |= goes_on[block.end - 1] && !runs_into_next(block.end - 1) && !last.calls;
    block.is_exit = block.next.empty() || last.leaves || last.returns;
    block.forks = forks[block.end - 1];
    if (is_switch[block.end - 1]) switches.push_back(i);
    is_filler.push_back(std::all_of(&instructions[block.first], &last + 1, [&](const Instruction& each) {
      return listing.decoder->padding(region.code, each.address - (is_thumb ? 1 : 0)) != 0;
    }));
  }
  adopt_orphans(switches, is_filler);
}

// What no jump names is a case of a switch, or else a handler of exceptions, which any part may lead to.
void Body::adopt_orphans(const std::vector<std::uint32_t>& switches, const std::vector<bool>& is_filler) {
  if (blocks.empty()) return;
  auto seen = reached(blocks, 0, {});
  for (std::uint32_t orphan = 0; orphan < blocks.size(); ++orphan) {
    if (seen[orphan] || is_filler[orphan]) continue;
    const auto is_seen = [&](std::uint32_t each) { return seen[each]; };
    const auto before = std::find_if(std::reverse_iterator(std::ranges::lower_bound(switches, orphan)),
                                     switches.rend(), is_seen);
    const auto any = std::ranges::find_if(switches, is_seen);
    const auto parent = before != switches.rend() ? *before : any != switches.end() ? *any : 0;
    blocks[parent].next.push_back(orphan);
    seen = reached(blocks, orphan, {}, std::move(seen));
  }
}

std::vector<bool> Body::guarded_by(const std::vector<std::uint32_t>& all_tests, bool are_sure) const {
  std::vector<bool> guarded(blocks.size());
  const auto guard_without = [&](const Ways& ways, const std::function<bool(std::size_t)>& counts) {
    const auto seen = reached(blocks, 0, ways);
    // What follows a loop runs whatever its test says. A test within an endless loop is not that.
    bool is_choice = false;
    for (std::size_t i = 0; i < blocks.size(); ++i) is_choice |= seen[i] && blocks[i].is_exit;
    is_choice = is_choice || reached(blocks, ways[0].second, {})[ways[0].first];
    for (std::size_t i = 0; i < blocks.size() && is_choice; ++i)
      guarded[i] = guarded[i] || (!seen[i] && counts(i));
  };
  // To start over, from before all tests, leads nowhere new.
  const std::vector<bool> start(all_tests.empty() ? 0 : all_tests[0] + 1, true);
  // By block: those outcomes that lead to it, where their test's other outcome does not.
  std::vector<Ways> only_after(blocks.size());
  for (const auto test : std::span(all_tests).first(std::min(all_tests.size(), most_tests))) {
    // The entry's further ways are those to its orphans.
    const auto outcomes =
        std::span(blocks[test].next)
            .first(std::min<std::size_t>(blocks[test].next.size(), blocks[test].is_exit ? 1 : 2));
    std::vector<std::vector<bool>> after;
    for (const auto outcome : outcomes) {
      guard_without({{test, outcome}}, [](std::size_t) { return true; });
      if (all_tests.size() > 1) after.push_back(reached(blocks, outcome, {}, start));
    }
    for (auto i = start.size(); i < blocks.size() && !after.empty(); ++i) {
      if (after.size() == 1 ? after[0][i] : after[0][i] != after[1][i])
        only_after[i].emplace_back(test, outcomes[after[0][i] ? 0 : 1]);
    }
  }
  // Compilers merge the equal ends of branches, so one block may follow either of two tests.
  std::set<Ways> tried;
  for (std::size_t i = 0; i < blocks.size() && tried.size() < most_tests; ++i) {
    if (!guarded[i] && only_after[i].size() > 1 && tried.insert(only_after[i]).second)
      guard_without(only_after[i], [&](std::size_t other) { return only_after[other] == only_after[i]; });
  }
  // In `if (has_this || has_that)`, only tests lead to the body. A fork that is merely near a probe is not
  // enough.
  std::map<std::uint32_t, Ways> ways_in;
  for (std::uint32_t from = 0; from < blocks.size() && are_sure && all_tests.size() > 1; ++from) {
    for (const auto to : blocks[from].next) ways_in[to].emplace_back(from, to);
  }
  const auto is_of_test = [&](const auto& way) { return std::ranges::binary_search(all_tests, way.first); };
  for (const auto& [block, ways] : ways_in) {
    if (!guarded[block] && ways.size() > 1 && std::ranges::all_of(ways, is_of_test) &&
        tried.size() < most_tests && tried.insert(ways).second)
      guard_without(ways, [](std::size_t) { return true; });
  }
  return guarded;
}

void Body::add_guarded_ranges(const std::vector<std::uint32_t>& tests, std::vector<Range>& ranges,
                              bool are_sure) const {
  const auto add = [&](const Instruction& first, const Instruction& last) {
    ranges.emplace_back(first.address, last.address + last.size);
  };
  const auto guarded = guarded_by(tests, are_sure);
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    if (guarded[i]) add(instructions[blocks[i].first], last_of(blocks[i]));
  }
  for (const auto test : tests) {
    if (!guarded[test]) add(last_of(blocks[test]), last_of(blocks[test]));
  }
}

}  // namespace rootsmith::cpu
