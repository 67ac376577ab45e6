#pragma once

#include "cpu/facts.hpp"
#include "cpu/program.hpp"

// Follows answers about the CPU through one function, by abstract interpretation of its operations.
//
//     unsigned hwcap = getauxval(AT_HWCAP);    // a probe: each bit has its meaning
//     if (hwcap & HWCAP_AES) mode = 1;         // a test; and `mode` is an answer too, by control dependence
//     if (mode) encrypt_fast();                // so this call is guarded, for aes
//
// The states of the blocks are joined until none changes. A last pass then records the tests, and what the
// function stores, hands on and returns. Tests make more answers, so all that is repeated until they settle.
namespace rootsmith::cpu {

// A conditional move on an answer.
struct Selection {
  std::uint64_t address = 0;
  Features features = 0;
  // The constant that it takes if the CPU has them, and if not. 0 where that is not known.
  std::uint64_t with = 0;
  std::uint64_t without = 0;
  // The place of the edge that takes the second, which is known in an object too.
  std::uint64_t without_at = 0;
};

struct Tests {
  std::vector<Fork> forks;
  std::vector<Refusal> refusals;
  std::vector<Selection> selections;
  // The guards of instructions that carry their own condition, as on ARM.
  std::vector<Guard> conditionals;
  // The rows of tables that a level picks, and the tables that it also indexes in another way.
  std::vector<Guard> rows;
  std::vector<std::uint64_t> tables_with_other_index;
  // In a resolver, the place of the edge whose address it returns if every test fails. Else 0.
  std::uint64_t fallback = 0;
  // The blocks that fork on something that is surely no answer.
  std::vector<std::uint32_t> plain_forks;
  // The callees that got a new answer as an argument, and must be traced again.
  std::set<std::size_t> told;
  // It masks an answer, and keeps only what every CPU of the target has.
  bool asks_for_nothing = false;
  // Each constant address that it stores or packs into a vector, and what the CPU has there.
  std::vector<std::pair<std::uint64_t, Features>> stored_addresses;
  // The variables that it writes, and that start with an address.
  std::vector<std::uint64_t> replaced_pointers;
  // It compares with a function that may yet turn out to be a variant.
  bool awaits_picks = false;
  // The places with answers that it may set true for another reason.
  Doubts doubts;
  // The offset and width of each field from which it reads an answer.
  std::set<std::pair<std::uint64_t, unsigned>> read_fields;

  std::size_t count() const {
    return forks.size() + refusals.size() + selections.size() + conditionals.size() + rows.size();
  }
};

// Adds to the facts, and returns the function's tests.
Tests trace(Program& program, std::size_t function, Facts& facts);

// Marks the uses and the edges that those tests guard.
void apply_tests(Program& program, std::size_t function, const Tests& tests);

}  // namespace rootsmith::cpu
