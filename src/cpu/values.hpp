#pragma once

#include <array>

#include "cpu/operations.hpp"

// What is known of registers and the stack at one place in a function.
namespace rootsmith::cpu {

struct Value {
  // What `offset` counts from. `answers` is memory that holds what the CPU has.
  enum class Base : std::uint8_t { unknown, zero, stack, answers };
  // Whether it depends on what the CPU has. One that is `handed` came by a field or an argument, which is
  // less sure, so it is tested but goes into no variable, field or result.
  enum class Answer : std::uint8_t { no, handed, own };

  Base base = Base::unknown;
  Answer answer = Answer::no;
  // On every way here, it is an answer or a constant.
  bool is_pure = false;
  // As the probe gave it.
  bool is_raw = false;
  std::uint64_t offset = 0;

  static Value constant(std::uint64_t number) { return {Base::zero, Answer::no, true, false, number}; }
  static Value of(Answer answer) { return {Base::unknown, answer, answer != Answer::no}; }
  static Value of_probe() { return {Base::answers, Answer::own, true, true}; }

  bool is_answer() const { return answer != Answer::no; }
  bool operator==(const Value&) const = default;
};

// What is computed from both.
Value mixed(const Value& left, const Value& right);
// What may be either.
Value either(const Value& left, const Value& right);

struct State {
  struct Slot {
    std::int64_t offset = 0;
    unsigned width = 0;
    Value value;
  };

  Value load(std::int64_t offset, unsigned width) const;
  void store(std::int64_t offset, unsigned width, const Value& value);
  // Returns whether this one changed.
  bool join(const State& other);

  std::array<Value, register_count> registers;
  // By offset from the stack pointer at the function's start.
  std::vector<Slot> slots;
};

}  // namespace rootsmith::cpu
