#pragma once

#include <string_view>

namespace rootsmith {

// The kinds of binary, by their first bytes.
enum class Format { other, elf, archive, thin_archive, mach_o, universal, bitcode };

// How many bytes format_of needs.
inline constexpr std::size_t magic_size = 24;

Format format_of(std::string_view bytes);

}  // namespace rootsmith
