#include "cpu/body.hpp"

namespace rootsmith::cpu {
namespace {

struct Branches : Trail {
  void jump(std::uint64_t target) override { jumps.emplace_back(from, target); }
  void call(std::uint64_t target) override { called = target; }

  std::uint32_t from = 0;
  std::vector<std::pair<std::uint32_t, std::uint64_t>> jumps;
  std::uint64_t called = 0;
};

}  // namespace

Body::Body(const Listing& listing, Range range, const NeverReturns& never_returns) {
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
                      (step.flow == Flow::call && !never_returns(instructions.back(), branches.called)));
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
    block.own_count = static_cast<std::uint32_t>(block.next.size());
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
  auto seen = reached(0, {});
  for (std::uint32_t orphan = 0; orphan < blocks.size(); ++orphan) {
    if (seen[orphan] || is_filler[orphan]) continue;
    const auto is_seen = [&](std::uint32_t each) { return seen[each]; };
    const auto before = std::find_if(std::reverse_iterator(std::ranges::lower_bound(switches, orphan)),
                                     switches.rend(), is_seen);
    const auto any = std::ranges::find_if(switches, is_seen);
    const auto parent = before != switches.rend() ? *before : any != switches.end() ? *any : 0;
    blocks[parent].next.push_back(orphan);
    seen = reached(orphan, {}, std::move(seen));
  }
}

std::optional<std::size_t> Body::block_at(std::uint64_t address) const {
  const auto after = std::ranges::upper_bound(blocks, address, {},
                                              [&](const Block& block) { return range_of(block).first; });
  if (after == blocks.begin()) return std::nullopt;
  return after - blocks.begin() - 1;
}

std::vector<bool> Body::reached(std::uint32_t start, const Ways& without, std::vector<bool> seen) const {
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

}  // namespace rootsmith::cpu
