#pragma once

#include "cpu/program.hpp"

// Tells code that a compiler made for too new a CPU from code that was written for one, by how the newer
// instructions lie in it.
//
// A variant exists to be fast. It is dense with them, or has them in its loops:
//
//     loop:  vmovdqu (%rsi), %ymm0;  vpaddd %ymm0, %ymm1, %ymm1;  add $32, %rsi;  cmp %rsi, %rdx;  jne loop
//
// With -march, they also turn up where no one would want them, as in copying a structure between two calls:
//
//     call malloc;  vmovdqu (%rbx), %xmm0;  vmovdqu %xmm0, (%rax);  call insert
//
// Such a function is *incidental*. A file of variants has a few among many; a file that is too new has many.
namespace rootsmith::cpu {

enum class Style {
  // The function has no newer instruction that lacks a guard.
  baseline,
  variant,
  too_short,
  // The function looks incidental but calls nothing. It counts as incidental if direct calls alone lead to
  // it.
  leaf,
  incidental,
};

inline bool is_untested(const Use& use) { return use.vouched == 0 && !use.is_allowed && !use.may_be_data; }

bool has_use_in_loop(Program& program, std::size_t function, bool (*counts)(const Use&));
Style style_of(Program& program, std::size_t function);

// Counts the functions with newer instructions that no test is seen to guard.
struct Spread {
  std::size_t all = 0;
  std::size_t variants = 0;
  std::size_t incidental = 0;
  // Those incidental ones that another function calls, and those to which calls alone lead from a root.
  std::size_t called = 0;
  std::size_t called_from_root = 0;
  // The functions with newer instructions that are guarded. Beside very many, a few tests will have been
  // missed.
  std::size_t guarded = 0;

  // Whether so many of the functions are no variants that some must be ordinary code.
  bool has_ordinary_code() const { return all > 0 && 4 * (all - variants) >= all; }
  // No test of the CPU could explain all this.
  bool is_scattered() const {
    return incidental >= 2 && called > 0 && 100 * incidental >= guarded &&
           (called_from_root > 0 && incidental >= 3 ? 4 : 2) * incidental >= all;
  }
};

}  // namespace rootsmith::cpu
