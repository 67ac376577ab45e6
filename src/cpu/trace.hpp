#pragma once

#include <set>

#include "cpu/choices.hpp"
#include "cpu/values.hpp"

// Follows answers about the CPU through one function.
namespace rootsmith::cpu {

// What a function is given, and what it gives back.
struct Summary {
  std::set<Register> arguments;
  // By offset from its stack pointer at its start.
  std::set<std::int64_t> stack_arguments;
  bool returns_answer = false;
  // The offsets at which it writes answers through a pointer.
  std::set<std::uint64_t> writes_out;
  // Go's assembly leaves results in its caller's frame.
  bool writes_frame = false;
  // It reads /proc/cpuinfo, so whatever it calls may answer.
  bool reads_description = false;
  // Each global flag that it sets is a feature of the CPU.
  bool sets_features = false;
  // It is small, and a test of an answer leads to it.
  bool is_outcome = false;

  bool operator==(const Summary&) const = default;
};

// Where a program keeps answers.
struct Facts {
  // Each byte's address.
  std::set<std::uint64_t> variables;
  // A field is known only by its offset and its width.
  std::set<std::pair<std::uint64_t, unsigned>> fields;
  // Where the structures with those fields lie within others.
  std::set<std::uint64_t> inner_offsets{0};
  std::map<std::size_t, Summary> functions;

  std::size_t field_count() const { return fields.size() + inner_offsets.size(); }
};

struct Tests {
  // The instructions that branch on an answer, or choose by one.
  std::vector<std::uint64_t> addresses;
  std::vector<Range> guarded;
  // The functions that it is the first to show to be `is_outcome`.
  std::vector<std::size_t> outcomes;
  // It compares with a function that may yet turn out to be a variant.
  bool awaits_picks = false;
};

// A function's instructions as operations.
struct Translation {
  Translation(Program& program, std::size_t function);

  std::vector<Operation> operations;
  // Where each instruction's start, and the last one's end.
  std::vector<std::uint32_t> starts;
};

// Adds to the facts, and returns the function's tests.
Tests trace(Program& program, std::size_t function, const Translation& translation, Facts& facts);

}  // namespace rootsmith::cpu
