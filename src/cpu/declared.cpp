#include "cpu/declared.hpp"

#include "elf/records.hpp"

namespace rootsmith::cpu {

std::vector<Declaration> declared_needs(const elf::File& file) {
  const auto& family = *family_of(file.machine);
  if (const auto number = elf::needed_x86_level(file); number > 1) {
    const auto level = "x86-64-v" + std::to_string(number);
    return {{"GNU_PROPERTY_X86_ISA_1_NEEDED", level, features_of(family, level, ""), true}};
  }
  auto attributes = elf::arm_attributes(file);
  std::vector<Declaration> declarations;
  const auto add = [&](const char* tag, std::uint64_t value, std::initializer_list<std::string> levels,
                       bool is_fpu) {
    if (value >= levels.size() || levels.begin()[value].empty()) return;
    const auto& level = levels.begin()[value];
    declarations.push_back(
        {tag, level, is_fpu ? features_of(family, "armv5te", level) : features_of(family, level, "")});
  };
  // ARMv6K counts as ARMv6 here: assemblers claim it for a mere hint.
  add("Tag_CPU_arch", std::min<std::uint64_t>(attributes[6], 14),
      {"", "", "", "", "", "", "armv6", "armv6", "armv6t2", "armv6", "armv7-a", "", "", "armv7-a", "armv8-a"},
      false);
  add("Tag_FP_arch", attributes[10],
      {"", "vfpv2", "vfpv2", "vfpv3", "vfpv3-d16", "vfpv4", "vfpv4-d16", "fp-armv8"}, true);
  add("Tag_Advanced_SIMD_arch", attributes[12], {"", "neon", "neon-vfpv4", "neon-fp-armv8", "neon-fp-armv8"},
      true);
  if (attributes[44] == 2) declarations.push_back({"Tag_DIV_use", "armv7ve", arm::idiv});
  return declarations;
}

}  // namespace rootsmith::cpu
