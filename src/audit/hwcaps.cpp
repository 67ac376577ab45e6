#include "audit/hwcaps.hpp"

namespace rootsmith::audit {
namespace {

const std::string hwcaps_folder = "glibc-hwcaps";

// The lowest level has no folder.
std::span<const cpu::Level> levels_with_folders(const cpu::Family* family) {
  return family != nullptr ? family->levels.subspan(1) : std::span<const cpu::Level>();
}

}  // namespace

const cpu::Level* hwcaps_level(const cpu::Family* family, const fs::path& path) {
  const auto folder = path.lexically_normal().parent_path();
  if (folder.parent_path().filename() != hwcaps_folder) return nullptr;
  const auto levels = levels_with_folders(family);
  const auto level = std::ranges::find(levels, folder.filename().string(), &cpu::Level::name);
  return level != levels.end() ? &*level : nullptr;
}

Strings hwcaps_paths(const cpu::Family* family, cpu::Features features, const std::string& name) {
  Strings paths{name};
  for (const auto& level : levels_with_folders(family)) {
    if (features != 0 && (level.features & ~features) == 0)
      paths.insert(paths.begin(), join({hwcaps_folder, std::string(level.name), name}, "/"));
  }
  return paths;
}

}  // namespace rootsmith::audit
