#pragma once

#include "audit/standard.hpp"

// glibc's loader looks in FOLDER/glibc-hwcaps/LEVEL before FOLDER, for each level that the CPU has.
namespace rootsmith::audit {

inline constexpr auto first_with_hwcaps = "2.33";

// The level whose folder holds the file. Else null.
const cpu::Level* hwcaps_level(const cpu::Family* family, const fs::path& path);

// The paths that the loader tries below each folder, in order, on a CPU with these features.
Strings hwcaps_paths(const cpu::Family* family, cpu::Features features, const std::string& name);

}  // namespace rootsmith::audit
