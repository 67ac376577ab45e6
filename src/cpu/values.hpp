#pragma once

#include "cpu/cases.hpp"
#include "cpu/operations.hpp"

// The abstract values and the state of the dataflow analysis in trace.hpp. An *answer* is a value that
// depends on what the CPU has.
namespace rootsmith::cpu {

struct Value {
  // What `offset` counts from. A constant counts from zero. `answers` is memory that holds what the CPU has.
  // `hwcaps` is the structure that a resolver on aarch64 is given: its size, AT_HWCAP and AT_HWCAP2.
  enum class Base : std::uint8_t { unknown, zero, stack, answers, hwcaps };

  Base base = Base::unknown;
  // An answer that came by a field or an argument is less sure. It is tested, but goes into no variable,
  // field or result.
  bool is_sure = false;
  // On every way here, it is an answer or a constant.
  bool is_pure = false;
  // The value is unchanged since the probe gave it.
  bool is_raw = false;
  // The value surely says nothing of the CPU, not even by a way that the analysis lost. argc is an example.
  bool is_plain = false;
  std::uint64_t offset = 0;
  // The bits that are known to be 1, and to be 0.
  std::uint64_t ones = 0;
  std::uint64_t zeros = 0;
  const Meaning* meaning = nullptr;
  // The bits that may be 1 for another reason than the CPU, such as an option.
  std::uint64_t forced = 0;
  // If it is the address of a function or a table, the place of the edge that took it. Else 0.
  std::uint64_t taken_at = 0;
  // Null unless they say more than its bits do.
  const Cases* cases = nullptr;
  // It comes from a comparison with more than 0, so its highest bit is not its sign.
  bool is_difference = false;
  // In a function that asks the CPU, 1 and the index of the argument that it is, plus `offset`. Else 0.
  std::uint8_t argument = 0;

  static Value constant(std::uint64_t number) {
    return {Base::zero, false, true, false, true, number, number, ~number, nullptr, number};
  }
  static Value answer(const Meaning* meaning, bool is_sure, const Cases* cases = nullptr) {
    const bool is_one = meaning != nullptr;
    return {.is_sure = is_sure && is_one,
            .is_pure = is_one,
            .meaning = meaning,
            .cases = is_one ? cases : nullptr};
  }

  bool is_answer() const { return meaning != nullptr; }
  bool is_constant() const { return base == Base::zero; }
  // Whether a bit that vouches for a feature may be set on a CPU without it. Cases say that themselves.
  bool is_doubtful() const {
    return cases == nullptr && ((forced & bits_that_vouch(meaning)) != 0 || (is_answer() && ~forced == 0));
  }
  bool operator==(const Value&) const = default;
};

// Its own, or else those of its bits if few are unknown.
const Cases* cases_of(const Value& value, Meanings& meanings);

Value plus(Value value, std::uint64_t number);
Value sum_of(const Value& left, const Value& right);
// `kind` is bit_and, bit_or, bit_xor, or a comparison of that width.
Value logic_of(Operation::Kind kind, const Value& left, const Value& right, unsigned width = 8);
Value rotated(const Value& value, unsigned count, unsigned size);
// Only the highest bit of the byte, half-word or word that it fills.
Value sign_of(const Value& value);
// The result of an operation on both whose effect on single bits is not followed.
Value mixed(const Value& left, const Value& right);
// The join: a value that is the left one on some ways through the code, and the right one on others.
Value either(const Value& left, const Value& right);

// The part of a stored value's meaning that a load sees, `distance` bytes further on.
const Meaning* part_of(const Meaning* stored, unsigned stored_width, std::int64_t distance, unsigned width,
                       bool is_big_endian);

struct State {
  struct Slot {
    std::int64_t offset = 0;
    unsigned width = 0;
    Value value;
  };

  Value load(std::int64_t offset, unsigned width) const;
  void store(std::int64_t offset, unsigned width, const Value& value);
  // For a way that only a CPU with some feature takes, so that whatever is set there says so.
  void forget_forced_bits();
  // For a way with those features, where it meets another without them.
  void note_features(Features features, Meanings& meanings);
  // Returns whether this one changed.
  bool join(const State& other);

  std::array<Value, register_count> registers;
  // By offset from the stack pointer at the function's start.
  std::vector<Slot> slots;
  bool is_big_endian = false;
};

}  // namespace rootsmith::cpu
