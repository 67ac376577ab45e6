#pragma once

#include "cpu/features.hpp"
#include "elf/file.hpp"

namespace rootsmith::cpu {

struct Declaration {
  // Where the file says so, such as "Tag_CPU_arch".
  std::string source;
  // What it was built for, as --cpu or --fpu spells it.
  std::string level;
  Features features = 0;
  // The loader or the runtime refuses the file on a lesser CPU.
  bool enforced = false;
};

// From the settings that Go's linker records.
std::optional<Declaration> declared_by_go(const elf::File& file);

// What Go's settings, ARM's build attributes and x86-64's property note say that the file needs.
std::vector<Declaration> declared_needs(const elf::File& file);

}  // namespace rootsmith::cpu
