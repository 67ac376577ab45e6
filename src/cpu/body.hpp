#pragma once

#include <functional>

#include "cpu/listing.hpp"

namespace rootsmith::cpu {

// From the first byte up to the second.
using Range = std::pair<std::uint64_t, std::uint64_t>;

// A function's instructions, in blocks that run straight through.
struct Body {
  struct Instruction {
    std::uint64_t address = 0;
    std::uint8_t size = 0;
    bool calls = false;
    // It may jump to another function, or run on into one.
    bool leaves = false;
    bool returns = false;
  };
  struct Block {
    // Indexes into `instructions`.
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    std::vector<std::uint32_t> next;
    bool is_exit = false;
    // Its last instruction goes one of two ways.
    bool forks = false;
  };

  // `never_returns` is asked of each call.
  Body(const Listing& listing, Range range, const std::function<bool(std::uint64_t)>& never_returns);

  const Instruction& last_of(const Block& block) const { return instructions[block.end - 1]; }
  // For each block, whether it runs on just one outcome of one of these blocks' forks.
  // Tests that `are_sure` are known to be of the CPU, so it may also follow either of two.
  std::vector<bool> guarded_by(const std::vector<std::uint32_t>& tests, bool are_sure = true) const;
  // The bytes of those blocks, and of the tests themselves, as one may jump to another function.
  void add_guarded_ranges(const std::vector<std::uint32_t>& tests, std::vector<Range>& ranges,
                          bool are_sure = true) const;

  std::vector<Instruction> instructions;
  // The first is the entry, and leads to all but filler.
  std::vector<Block> blocks;

 private:
  void adopt_orphans(const std::vector<std::uint32_t>& switches, const std::vector<bool>& is_filler);
};

}  // namespace rootsmith::cpu
