#pragma once

#include <cstdint>

// The numbers of the tags in a package's own header.
namespace rootsmith::packages::rpm::tags {

inline constexpr std::uint32_t name = 1000, architecture = 1022, source = 1044;
inline constexpr std::uint32_t provided = 1047, recommended = 5046, suggested = 5049;
inline constexpr std::uint32_t required_signs = 1048, required = 1049, required_versions = 1050;
inline constexpr std::uint32_t conflict_signs = 1053, conflicts = 1054, conflict_versions = 1055;
// Each of these has an item for each file.
inline constexpr std::uint32_t file_modes = 1030, file_targets = 1036, file_flags = 1037, file_devices = 1095,
                               file_inodes = 1096, file_folders = 1116, file_names = 1117,
                               long_file_sizes = 5008, file_capabilities = 5010;
// What file_folders points into.
inline constexpr std::uint32_t folders = 1118;

}  // namespace rootsmith::packages::rpm::tags
