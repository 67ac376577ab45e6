#pragma once

#include <string>

#include "elf/file.hpp"

namespace rootsmith::elf {

// One of Apple's binaries.
struct MachO {
  std::uint32_t cpu_type = 0;
  std::uint32_t cpu_subtype = 0;
  // As LC_BUILD_VERSION numbers it, or 0 if the file does not say.
  std::uint32_t platform = 0;
  // The oldest release of that platform that it is for, such as "15.0". Empty if it does not say.
  std::string release;
  // Its sections, symbols and pointers in ELF's terms, so that one analysis serves both formats.
  File code;
};

// Throws Error for a damaged file.
MachO read_mach_o(std::string_view bytes);

}  // namespace rootsmith::elf
