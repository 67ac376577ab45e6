#pragma once

#include <array>
#include <set>
#include <unordered_set>

#include "cpu/features.hpp"

// What each bit of a value says about the CPU. This is taint analysis, with a set of features for each bit.
//
//     cpuid leaf 7        ebx: bit 5 vouches for avx2 if it is set, bit 8 for bmi2, ...
//     shr $5, %ebx        now bit 0 vouches for avx2, and bit 3 for bmi2
//     and $1, %ebx        only bit 0 is left
//     jnz fast            so `fast` may use avx2, and the code after the jump may not
//
// Where bits are mixed in a way that is not followed, each vouches for all that any of them did.
namespace rootsmith::cpu {

// Stands for a feature that the audit does not know. A test for it covers no instruction, but is still a
// test.
inline constexpr Features some_other_feature = bit(63);

class Meanings;

struct Meaning {
  struct Bit {
    Features if_set = 0;
    Features if_clear = 0;

    bool operator==(const Bit&) const = default;
  };

  std::array<Bit, 64> bits;
  Meanings* owner = nullptr;

  bool operator==(const Meaning&) const = default;
};

// A number that a value may be, and what a CPU has if it is. See cases.hpp.
struct Case {
  std::uint64_t number = 0;
  Features has = 0;
  // It comes from a number such as -1 that says that a variable is still to be filled in.
  bool is_mark = false;

  bool operator<(const Case& other) const {
    return std::tie(number, has, is_mark) < std::tie(other.number, other.has, other.is_mark);
  }
};

struct Cases {
  // Sorted by number.
  std::vector<Case> all;
  Meanings* owner = nullptr;

  bool operator<(const Cases& other) const { return all < other.all; }
};

// Keeps one copy of each meaning and each list of cases, so that pointers compare them. Null stands for none.
class Meanings {
 public:
  // A test of the `available` features says nothing, because the target has them anyway.
  explicit Meanings(Features available) : available_(available) {}

  const Meaning* keep(Meaning meaning);
  const Cases* keep(Cases cases);
  const Meaning* of_bits(std::uint64_t bits, Meaning::Bit each);
  // The meaning of a word of flags whose layout is not known: a set bit may stand for any feature.
  const Meaning* any_flags() { return of_bits(~std::uint64_t{0}, {~Features{0}, 0}); }
  // The meaning of a CPU model's number or name, from which any feature may be deduced.
  const Meaning* anything() { return of_bits(~std::uint64_t{0}, {~Features{0}, ~Features{0}}); }

 private:
  struct Hash {
    std::size_t operator()(const Meaning& meaning) const;
  };

  Features available_;
  std::unordered_set<Meaning, Hash> all_;
  std::set<Cases> cases_;
};

const Meaning* united(const Meaning* left, const Meaning* right);
// The meaning of `left | right`, where a set bit may have come from either side.
const Meaning* ored(const Meaning* left, const Meaning* right);
const Meaning* masked(const Meaning* meaning, std::uint64_t bits);
const Meaning* inverted(const Meaning* meaning, std::uint64_t bits);
// To the left, within the lowest `size` bits.
const Meaning* rotated(const Meaning* meaning, unsigned count, unsigned size);
// To the left, or to the right for a negative count.
const Meaning* shifted(const Meaning* meaning, int count);
const Meaning* smeared(const Meaning* meaning);
// What the whole value vouches for if it is not 0, and if it is.
Meaning::Bit as_a_whole(const Meaning* meaning);
// What it vouches for if it is not 0, where any one of the `possible` bits may be the cause.
Features if_any_set(const Meaning* meaning, std::uint64_t possible);
// The bits that vouch for a known feature if they are set.
std::uint64_t bits_that_vouch(const Meaning* meaning);
inline Features features_in(const Meaning* meaning) {
  const auto whole = as_a_whole(meaning);
  return whole.if_set | whole.if_clear;
}

}  // namespace rootsmith::cpu
