#pragma once

#include "elf/file.hpp"

namespace rootsmith::elf {

// Gives a program of Go 1.18 or later the names from the table that it keeps even when stripped. They have no
// sizes, as Go's assembly holds code that nothing leads to.
void name_go_functions(File& file);

}  // namespace rootsmith::elf
