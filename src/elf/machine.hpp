#pragma once

#include "elf/file.hpp"

namespace rootsmith::elf {

// What a machine's supplement to ELF says. All is 0 for one that is not known.
struct Machine {
  std::uint16_t number = 0;
  // Types of relocation.
  std::uint32_t copy = 0;
  std::uint32_t indirect = 0;
  std::vector<std::uint32_t> branches;
  // Whether the stack is executable for a file that does not say.
  bool executes_stack = false;
};

const Machine& machine_of(const File& file);

// A linked file asks the loader, and an object asks the linker.
bool asks_for_executable_stack(const File& file);

// What position-independent code counts from on ARM, i386 and PowerPC; else 0.
std::uint64_t table_base(const File& file);

}  // namespace rootsmith::elf
