#pragma once

#include "elf/file.hpp"
#include "elf/records.hpp"

namespace rootsmith::elf {

// Gives a program of Go 1.18 or later the names from the table that it keeps even when stripped. They have no
// sizes, as Go's assembly holds code that nothing leads to.
void name_go_functions(File& file);

// In the place of ARM's mapping symbols for Go's code, as its linker marks constants there as code.
inline constexpr std::string_view unmapped_code = "$?";

// Where a program has the assembly of Go's own library, in order.
std::vector<Extent> assembly_of_go_library(const File& file);

}  // namespace rootsmith::elf
