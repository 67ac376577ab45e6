#include "cpu/guards.hpp"

#include <set>

namespace rootsmith::cpu {
namespace {

// The number of tests is limited, because each one costs a walk over the function.
constexpr std::size_t most_tests = 128;

// For each block, whether it runs on just one outcome of one of these tests, or of either of two.
std::vector<bool> control_dependent(const Body& body, const std::vector<std::uint32_t>& all_tests) {
  const auto& blocks = body.blocks;
  std::vector<bool> guarded(blocks.size());
  const auto guard_without = [&](const Body::Ways& ways, const std::function<bool(std::size_t)>& counts) {
    const auto seen = body.reached(0, ways);
    // What follows a loop runs whatever its test says. A test within an endless loop is not that.
    bool is_choice = false;
    for (std::size_t i = 0; i < blocks.size(); ++i) is_choice |= seen[i] && blocks[i].is_exit;
    is_choice = is_choice || body.reached(ways[0].second, {})[ways[0].first];
    for (std::size_t i = 0; i < blocks.size() && is_choice; ++i)
      guarded[i] = guarded[i] || (!seen[i] && counts(i));
  };
  // To start over, from before all tests, leads nowhere new.
  const std::vector<bool> start(all_tests.empty() ? 0 : all_tests[0] + 1, true);
  // By block: those outcomes that lead to it, where their test's other outcome does not.
  std::vector<Body::Ways> only_after(blocks.size());
  for (const auto test : std::span(all_tests).first(std::min(all_tests.size(), most_tests))) {
    const auto outcomes = blocks[test].own_next();
    std::vector<std::vector<bool>> after;
    for (const auto outcome : outcomes) {
      guard_without({{test, outcome}}, [](std::size_t) { return true; });
      if (all_tests.size() > 1) after.push_back(body.reached(outcome, {}, start));
    }
    for (auto i = start.size(); i < blocks.size() && !after.empty(); ++i) {
      if (after.size() == 1 ? after[0][i] : after[0][i] != after[1][i])
        only_after[i].emplace_back(test, outcomes[after[0][i] ? 0 : 1]);
    }
  }
  // Compilers merge the equal ends of branches, so one block may follow either of two tests.
  std::set<Body::Ways> tried;
  for (std::size_t i = 0; i < blocks.size() && tried.size() < most_tests; ++i) {
    if (!guarded[i] && only_after[i].size() > 1 && tried.insert(only_after[i]).second)
      guard_without(only_after[i], [&](std::size_t other) { return only_after[other] == only_after[i]; });
  }
  // In `if (has_this || has_that)`, only tests lead to the body.
  std::map<std::uint32_t, Body::Ways> ways_in;
  for (std::uint32_t from = 0; from < blocks.size() && all_tests.size() > 1; ++from) {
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

std::vector<Features> of_unclear_tests(const Body& body, const std::vector<Fork>& forks) {
  std::vector<Features> by_block(body.blocks.size());
  std::set<Features> sets;
  for (const auto& fork : forks) sets.insert(fork.if_taken & fork.if_not);
  sets.erase(0);
  for (const auto features : sets) {
    std::vector<std::uint32_t> tests;
    for (const auto& fork : forks) {
      if ((features & ~(fork.if_taken & fork.if_not)) == 0) tests.push_back(fork.block);
    }
    const auto depends = control_dependent(body, tests);
    for (std::size_t i = 0; i < by_block.size(); ++i) by_block[i] |= depends[i] ? features : 0;
  }
  return by_block;
}

bool falls_through_to(const Body& body, std::uint32_t block, std::uint32_t next) {
  return next == block + 1 && body.blocks[block].own_next().back() == next;
}

}  // namespace

Features Fork::towards(const Body& body, std::uint32_t next) const {
  return falls_through_to(body, block, next) ? if_not & ~if_taken : if_taken & ~if_not;
}

Features Fork::away_from(const Body& body, std::uint32_t next) const {
  return Fork{block, if_not, if_taken}.towards(body, next);
}

std::vector<Outcome> outcomes_of(const Body& body, const std::vector<Fork>& forks,
                                 const std::vector<Refusal>& refusals) {
  std::vector<Outcome> outcomes(body.blocks.size());
  if (forks.empty() && refusals.empty()) return outcomes;
  const auto unclear = of_unclear_tests(body, forks);
  std::vector<bool> is_reached(outcomes.size());
  is_reached[0] = true;
  for (std::set<std::uint32_t> todo{0}; !todo.empty();) {
    const auto index = todo.extract(todo.begin()).value();
    const auto& block = body.blocks[index];
    const auto fork = std::ranges::lower_bound(forks, index, {}, &Fork::block);
    for (std::size_t way = 0; way < block.next.size(); ++way) {
      const auto next = block.next[way];
      auto after = outcomes[index];
      after.has |= unclear[next];
      for (const auto& each : refusals)
        after.has |= each.block == index && way < block.own_count ? each.features : 0;
      if (fork != forks.end() && fork->block == index && way < block.own_count) {
        after.has |= fork->towards(body, next);
        if (const auto failed = fork->away_from(body, next); failed != 0) {
          after.lacks_least = after.lacks == 0 ? failed : after.lacks_least & failed;
          after.lacks |= failed;
        }
      }
      if (const auto& old = outcomes[next]; is_reached[next])
        after = {after.has & old.has, after.lacks & old.lacks, after.lacks_least & old.lacks_least};
      if (is_reached[next] && after == outcomes[next]) continue;
      is_reached[next] = true;
      outcomes[next] = after;
      todo.insert(next);
    }
  }
  return outcomes;
}

}  // namespace rootsmith::cpu
