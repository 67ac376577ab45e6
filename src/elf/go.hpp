#pragma once

#include <string>

#include "elf/file.hpp"
#include "elf/records.hpp"

namespace rootsmith::elf {

// Gives a program of Go 1.18 or later the names from the table that it keeps even when stripped. They have no
// sizes, as Go's assembly holds code that nothing leads to.
void name_go_functions(File& file);

// In the place of ARM's mapping symbols for Go's code, as its linker marks constants there as code.
inline constexpr std::string_view unmapped_code = "$?";

// Where a program has the assembly of Go's own library, and all that Go compiled if that is asked for, in
// order.
std::vector<Extent> code_that_go_answers_for(const File& file, bool with_compiled);

// The release of Go that built the file, such as "1.24". Empty if the file does not say, as before Go 1.13.
std::string go_release(const File& file);

// Such as "v3" for GOAMD64. Empty if the file does not say.
std::string_view go_build_setting(const File& file, const std::string& name);

}  // namespace rootsmith::elf
