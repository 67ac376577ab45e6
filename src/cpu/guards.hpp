#pragma once

#include "cpu/body.hpp"

// Which features each block of a function may use, given the branches that test the CPU.
//
//     if (!(flags & SSE4)) return slow();     // nothing
//     prepare();                              // sse4.2
//     if (flags & AVX2) wide();               // sse4.2 and avx2
//     finish();                               // sse4.2
//
// This is a forward dataflow analysis. An outcome of a test adds its features, and where ways meet, only what
// all of them have is kept. Of some tests it is not known which outcome says yes. Their features hold in the
// blocks that are control dependent on them: those that just one outcome leads to.
namespace rootsmith::cpu {

// A block that ends in a test of the CPU, and what each outcome vouches for.
struct Fork {
  std::uint32_t block = 0;
  Features if_taken = 0;
  Features if_not = 0;

  // `next` is one of the block's own successors.
  Features towards(const Body& body, std::uint32_t next) const;
  Features away_from(const Body& body, std::uint32_t next) const;
};

// A call that comes back only on a CPU with those features.
struct Refusal {
  std::uint32_t block = 0;
  std::uint64_t return_address = 0;
  Features features = 0;
};

struct Outcome {
  // What the tests on the way found the CPU to have, and to lack.
  Features has = 0;
  Features lacks = 0;
  // What a CPU has if it passes any one of the tests that failed.
  Features lacks_least = 0;

  bool is_after_test() const { return (has | lacks) != 0; }
  bool operator==(const Outcome&) const = default;
};

// By block. The forks must be in order.
std::vector<Outcome> outcomes_of(const Body& body, const std::vector<Fork>& forks,
                                 const std::vector<Refusal>& refusals = {});

struct Guard {
  Range range;
  Features features = 0;
  // It says only where an address goes. The instruction that loads it runs on every CPU.
  bool is_for_addresses = false;
};

}  // namespace rootsmith::cpu
