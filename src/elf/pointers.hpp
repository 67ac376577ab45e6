#pragma once

#include "elf/file.hpp"

namespace rootsmith::elf {

// An address that the linker or the loader puts somewhere.
struct Pointer {
  std::uint64_t place = 0;
  // Meaningless for a symbol that another file defines.
  std::uint64_t target = 0;
  const Symbol* symbol = nullptr;
  // The target is an ifunc's resolver.
  bool to_resolver = false;
  // The place is a branch instruction of an object.
  bool is_branch = false;

  bool is_import() const { return symbol != nullptr && !symbol->defined; }
};

// Sorted by place.
std::vector<Pointer> relocated_pointers(const File& file);

}  // namespace rootsmith::elf
