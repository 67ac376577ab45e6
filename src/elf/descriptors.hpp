#pragma once

#include "elf/file.hpp"

namespace rootsmith::elf {

// In POWER's first ABI, a function's symbol and each pointer to it lead to a descriptor in .opd, whose first
// word is the address of its code. This fills File::descriptors, and leads the symbols and the entry points
// to the code.
void follow_descriptors(File& file);

}  // namespace rootsmith::elf
