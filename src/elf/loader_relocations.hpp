#pragma once

#include "elf/file.hpp"

namespace rootsmith::elf {

// The types of relocation that a machine's loaders apply. All is empty for a machine that is not known.
struct LoaderRelocations {
  std::uint16_t machine = 0;
  std::uint32_t relative = 0;
  // Those of the initial-exec model: an offset from the thread pointer.
  std::vector<std::uint32_t> static_tls;
  // Those that make no sense without a symbol.
  std::vector<std::uint32_t> of_symbols;
  // The rest. Empty where the loaders take too many to tell damage by.
  std::vector<std::uint32_t> others;
};

const LoaderRelocations& loader_relocations(const File& file);

}  // namespace rootsmith::elf
