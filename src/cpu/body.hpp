#pragma once

#include <functional>
#include <optional>

#include "cpu/listing.hpp"

namespace rootsmith::cpu {

// The addresses from the first up to, but not including, the second.
using Range = std::pair<std::uint64_t, std::uint64_t>;

// A function's control-flow graph: its instructions, in basic blocks that run straight through.
struct Body {
  struct Instruction {
    std::uint64_t address = 0;
    std::uint8_t size = 0;
    bool calls = false;
    // It may jump to another function, or run on into one.
    bool leaves = false;
    bool returns = false;

    Range range() const { return {address, address + size}; }
  };
  struct Block {
    // Indexes into `instructions`.
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    // Where it jumps to, the block that it runs into, and then the blocks that nothing else is seen to lead
    // to.
    std::vector<std::uint32_t> next;
    // How many of `next` the block itself jumps or runs into.
    std::uint32_t own_count = 0;
    bool is_exit = false;
    // Its last instruction goes one of two ways.
    bool forks = false;

    std::span<const std::uint32_t> own_next() const { return std::span(next).first(own_count); }
  };
  // Each is from one block to another.
  using Ways = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

  // Asked of each call, with the address that it leads to.
  using NeverReturns = std::function<bool(const Instruction&, std::uint64_t)>;

  Body(const Listing& listing, Range range, const NeverReturns& never_returns);

  const Instruction& last_of(const Block& block) const { return instructions[block.end - 1]; }
  Range range_of(const Block& block) const {
    return {instructions[block.first].address, last_of(block).range().second};
  }
  // The last block that starts at or before the address.
  std::optional<std::size_t> block_at(std::uint64_t address) const;
  // By block, whether `start` leads there without those ways, or it is `seen` already.
  std::vector<bool> reached(std::uint32_t start, const Ways& without, std::vector<bool> seen = {}) const;

  std::vector<Instruction> instructions;
  // The first is the entry, and leads to all but filler.
  std::vector<Block> blocks;

 private:
  void adopt_orphans(const std::vector<std::uint32_t>& switches, const std::vector<bool>& is_filler);
};

}  // namespace rootsmith::cpu
