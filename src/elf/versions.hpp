#pragma once

#include <string>

namespace rootsmith {

inline constexpr auto packed_relocations = "GLIBC_ABI_DT_RELR";

// "2.17" for the symbol version GLIBC_2.17; empty for what is no release of glibc.
std::string glibc_release(std::string_view version);

}  // namespace rootsmith
