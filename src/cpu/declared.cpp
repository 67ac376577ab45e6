#include "cpu/declared.hpp"

#include <elf.h>

#include "elf/go.hpp"
#include "elf/records.hpp"

namespace rootsmith::cpu {

std::optional<Declaration> declared_by_go(const elf::File& file) {
  struct Setting {
    std::uint16_t machine;
    const char* name;
    // How the value starts.
    std::string_view value;
    const char* cpu;
  };
  // clang-format off
  constexpr Setting settings[]{
      {EM_X86_64, "GOAMD64", "v1", "x86-64"}, {EM_X86_64, "GOAMD64", "v2", "x86-64-v2"},
      {EM_X86_64, "GOAMD64", "v3", "x86-64-v3"}, {EM_X86_64, "GOAMD64", "v4", "x86-64-v4"},
      {EM_AARCH64, "GOARM64", "v8.0,lse", "armv8-a+lse"}, {EM_AARCH64, "GOARM64", "v8.0,crypto,lse", "armv8-a+lse"},
      {EM_AARCH64, "GOARM64", "v8.0", "armv8-a"}, {EM_AARCH64, "GOARM64", "v", "armv8-a+lse"},
      // Before Go 1.23 there was no other level.
      {EM_AARCH64, "GOARCH", "arm64", "armv8-a"},
      {EM_ARM, "GOARM", "5", "armv5te"}, {EM_ARM, "GOARM", "6,soft", "armv6"}, {EM_ARM, "GOARM", "6", "armv6+vfpv2"},
      {EM_ARM, "GOARM", "7,soft", "armv7-a"}, {EM_ARM, "GOARM", "7", "armv7-a+vfpv3-d16"},
      {EM_PPC64, "GOPPC64", "power8", "power8"}, {EM_PPC64, "GOPPC64", "power9", "power9"},
      {EM_PPC64, "GOPPC64", "power10", "power10"}, {EM_RISCV, "GORISCV64", "rva20", "rva20u64"},
      {EM_LOONGARCH, "GOARCH", "loong64", "loongarch64"}};
  // clang-format on
  for (const auto& [machine, name, value, cpu] : settings) {
    if (machine == file.machine && elf::go_build_setting(file, name).starts_with(value))
      return Declaration{name, cpu, features_of(*family_of(machine), cpu, ""), true};
  }
  return std::nullopt;
}

std::vector<Declaration> declared_needs(const elf::File& file) {
  const auto& family = *family_of(file.machine);
  if (const auto number = elf::needed_x86_level(file); number > 1) {
    const auto level = "x86-64-v" + std::to_string(number);
    return {{"GNU_PROPERTY_X86_ISA_1_NEEDED", level, features_of(family, level, ""), true}};
  }
  auto attributes = elf::arm_attributes(file);
  std::vector<Declaration> declarations;
  if (const auto by_go = declared_by_go(file)) declarations.push_back(*by_go);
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
