#pragma once

#include "base/text.hpp"

namespace rootsmith::explain {

// Larger files are not looked into, because both versions are read into memory.
inline constexpr std::uint64_t largest_explained_file = 256 << 20;

// Where two versions of a file differ: ELF sections, archive members or a line, and embedded dates and paths.
Strings explain_content(std::string_view before, std::string_view after);

}  // namespace rootsmith::explain
