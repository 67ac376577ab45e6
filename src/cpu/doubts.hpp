#pragma once

#include <set>

#include "cpu/operations.hpp"

// The places that hold an answer about the CPU, but that other code can also set true.
//
//     int fast = __builtin_cpu_supports("avx2");
//     if (has_option("--fast")) fast = 1;        // now `fast` is in doubt
//     if (fast) wide();                          // so this is no guard, and `wide` is unproven
//
// They show only when all answers have been followed. The analysis then runs again, and takes no answer from
// them.
namespace rootsmith::cpu {

struct Doubts {
  // The addresses of their bytes.
  std::set<std::uint64_t> variables;
  // Each is an offset and a width.
  std::set<std::pair<std::uint64_t, unsigned>> fields;
  // Each is where a function starts, and a register or an offset from the function's stack pointer.
  std::set<std::pair<std::uint64_t, Register>> arguments;
  std::set<std::pair<std::uint64_t, std::int64_t>> stack_arguments;
  // Where the functions start whose results are in doubt.
  std::set<std::uint64_t> results;
  // The addresses of instructions that test such a value, where it is local to their function.
  std::set<std::uint64_t> tests;

  std::size_t count() const {
    return variables.size() + fields.size() + arguments.size() + stack_arguments.size() + results.size() +
           tests.size();
  }
  void add(Doubts more) {
    variables.merge(more.variables);
    fields.merge(more.fields);
    arguments.merge(more.arguments);
    stack_arguments.merge(more.stack_arguments);
    results.merge(more.results);
    tests.merge(more.tests);
  }
};

}  // namespace rootsmith::cpu
