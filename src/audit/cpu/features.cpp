#include "audit/cpu/features.hpp"

#include <elf.h>
#include <fmt/format.h>

#include <bit>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"

namespace rootsmith::audit::cpu {

// clang-format off
namespace arm {
constexpr std::string_view names[]{"armv6", "armv6k", "thumb2", "armv7", "mp", "idiv", "armv8", "crc", "vfpv2",
    "vfpv3", "d32", "fp16", "vfpv4", "neon", "fp-armv8", "crypto"};
constexpr Features armv7 = v6 | v6k | thumb2 | v7, fpu3 = vfpv2 | vfpv3, fpu4 = fpu3 | fp16 | vfpv4,
    simd = fpu3 | d32 | neon;
constexpr Level levels[]{{"armv5te", 0}, {"armv6", v6}, {"armv6j", v6}, {"armv6z", v6}, {"armv6k", v6 | v6k},
    {"armv6kz", v6 | v6k}, {"armv6zk", v6 | v6k}, {"armv6t2", v6 | thumb2}, {"armv7-a", armv7}, {"armv7", armv7},
    {"armv7ve", armv7 | mp | idiv}, {"armv8-a", armv7 | mp | idiv | v8}};
constexpr Level fpus[]{{"none", 0}, {"vfpv2", vfpv2}, {"vfp", vfpv2}, {"vfpv3-d16", fpu3}, {"vfpv3", fpu3 | d32},
    {"vfpv3-d16-fp16", fpu3 | fp16}, {"vfpv3-fp16", fpu3 | d32 | fp16}, {"vfpv4-d16", fpu4},
    {"vfpv4", fpu4 | d32}, {"neon", simd}, {"neon-vfpv3", simd}, {"neon-fp16", simd | fp16},
    {"neon-vfpv4", simd | fpu4}, {"fp-armv8", fpu4 | d32 | fpv8}, {"neon-fp-armv8", simd | fpu4 | fpv8},
    {"crypto-neon-fp-armv8", simd | fpu4 | fpv8 | crypto}};
constexpr Level suffixes[]{{"fp", vfpv2}, {"simd", simd}, {"sec", 0}, {"crypto", simd | fpu4 | fpv8 | crypto}};
constexpr Family family{names, levels, fpus, suffixes};
}  // namespace arm

namespace a64 {
constexpr std::string_view names[]{"lse", "rdm", "crc", "lor", "pauth", "rcpc", "jscvt", "fcma", "dotprod",
    "flagm", "rcpc2", "frintts", "flagm2", "sb", "bf16", "i8mm", "wfxt", "mops", "hbc", "cssc", "fp16", "fp16fml",
    "sve", "sve2", "sme", "aes", "sha2", "sha3", "sm4", "memtag", "ls64", "lse128", "rcpc3"};
constexpr Features v1 = lse | rdm | crc | lor, v3 = v1 | pauth | rcpc | jscvt | fcma,
    v4 = v3 | dotprod | flagm | rcpc2, v5 = v4 | frintts | flagm2 | sb, v6 = v5 | bf16 | i8mm, v7 = v6 | wfxt,
    v8 = v7 | mops | hbc, v9 = v8 | cssc, scalable = sve | fp16 | fcma, nine = scalable | sve2 | fp16fml;
constexpr Level levels[]{{"armv8-a", 0}, {"armv8.1-a", v1}, {"armv8.2-a", v1}, {"armv8.3-a", v3},
    {"armv8.4-a", v4}, {"armv8.5-a", v5}, {"armv8.6-a", v6}, {"armv8.7-a", v7}, {"armv8.8-a", v8},
    {"armv8.9-a", v9}, {"armv9-a", v5 | nine}, {"armv9.1-a", v6 | nine}, {"armv9.2-a", v7 | nine},
    {"armv9.3-a", v8 | nine}, {"armv9.4-a", v9 | nine}};
constexpr Level suffixes[]{{"rdma", rdm}, {"crypto", aes | sha2}, {"sha3", sha2 | sha3},
    {"fp16fml", fp16 | fp16fml}, {"sve", scalable}, {"sve2", scalable | sve2}, {"rcpc2", rcpc | rcpc2},
    {"rcpc3", rcpc | rcpc2 | rcpc3}, {"lse128", lse | lse128}, {"sme", sme | scalable | sve2 | bf16},
    {"fp", 0}, {"simd", 0}, {"ssbs", 0}, {"predres", 0}, {"profile", 0}, {"rng", 0}};
constexpr Family family{names, levels, {}, suffixes};
}  // namespace a64

namespace x86 {
constexpr std::string_view names[]{"sse3", "ssse3", "sse4.1", "sse4.2", "popcnt", "cx16", "sahf", "avx", "avx2",
    "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave", "avx512", "aes", "pclmul", "sha", "adx", "rdrnd",
    "rdseed", "gfni", "vaes", "vpclmulqdq", "avxvnni", "avx512vbmi", "avx512vbmi2", "avx512ifma", "avx512vnni",
    "avx512bitalg", "avx512vpopcntdq", "avx512bf16", "avx512fp16", "amx", "sse4a", "fma4", "xop", "3dnow", "rtm",
    "pku", "shstk", "padlock"};
constexpr Features v2 = sse3 | ssse3 | sse41 | sse42 | popcnt | cx16 | sahf,
    v3 = v2 | avx | avx2 | bmi | bmi2 | f16c | fma | lzcnt | movbe | xsave;
constexpr Level levels[]{{"x86-64", 0}, {"x86-64-v1", 0}, {"x86-64-v2", v2}, {"x86-64-v3", v3},
    {"x86-64-v4", v3 | avx512}};
constexpr Level suffixes[]{{"ssse3", sse3 | ssse3}, {"sse4.1", sse3 | ssse3 | sse41},
    {"sse4.2", v2 & ~(cx16 | sahf)}, {"avx", (v2 & ~(cx16 | sahf)) | avx | xsave},
    {"avx2", (v2 & ~(cx16 | sahf)) | avx | xsave | avx2}};
constexpr Family family{names, levels, {}, suffixes};
}  // namespace x86
// clang-format on

namespace {

std::optional<Features> find_level(std::span<const Level> levels, std::string_view name) {
  for (const auto& level : levels) {
    if (level.name == name) return level.features;
  }
  return std::nullopt;
}

Features require_level(std::span<const Level> levels, const std::string& name, const char* what) {
  if (const auto features = find_level(levels, name)) return *features;
  Strings known;
  for (const auto& level : levels) known.emplace_back(level.name);
  throw UsageError(fmt::format("the audit knows no {} '{}' for this target", what, name),
                   known.empty() ? "Leave it out." : "Use one of " + join(known, ", ") + ".");
}

std::optional<Features> find_feature(const Family& family, std::string_view name) {
  if (name == "rdma") name = "rdm";
  for (unsigned i = 0; i < family.names.size(); ++i) {
    if (family.names[i] == name) return bit(i);
  }
  return std::nullopt;
}

std::optional<Features> find_suffix(const Family& family, std::string_view name) {
  if (const auto features = find_level(family.suffixes, name)) return features;
  if (const auto features = find_level(family.fpus, name)) return features;
  return find_feature(family, name);
}

}  // namespace

std::string_view Family::name_of(Features one) const { return names[std::countr_zero(one)]; }

std::string Family::providers_of(Features one) const {
  for (const auto& fpu : fpus) {
    if ((fpu.features & one) != 0) return fmt::format("--fpu {}", fpu.name);
  }
  for (const auto& level : levels) {
    if ((level.features & one) == 0) continue;
    const bool is_a_level = name_of(one).starts_with("armv") || name_of(one) == "thumb2";
    return is_a_level ? std::string(level.name) : fmt::format("{} or +{}", level.name, name_of(one));
  }
  return fmt::format("+{}", name_of(one));
}

const Family* family_of(std::uint16_t elf_machine) {
  if (elf_machine == EM_ARM) return &arm::family;
  if (elf_machine == EM_AARCH64) return &a64::family;
  return elf_machine == EM_X86_64 ? &x86::family : nullptr;
}

Features features_of(const Family& family, const std::string& cpu, const std::string& fpu) {
  const auto plus = std::min(cpu.find('+'), cpu.size());
  auto features = require_level(family.levels, cpu.substr(0, plus), "CPU");
  if (!fpu.empty()) features |= require_level(family.fpus, fpu, "FPU");
  for (const auto& suffix : split(cpu.substr(plus), '+')) {
    const auto opposite = suffix.starts_with("no") ? suffix.substr(2) : "";
    if (const auto added = find_suffix(family, suffix)) {
      features |= *added;
    } else if (const auto removed = find_suffix(family, opposite)) {
      features &= ~find_feature(family, opposite).value_or(*removed);
    } else {
      throw UsageError(fmt::format("the audit knows no feature '+{}' for this target", suffix),
                       fmt::format("Use one of {}.", fmt::join(family.names, ", ")));
    }
  }
  // From armv8.4-a on, a CPU with half-precision arithmetic has the widening forms too.
  constexpr auto widening = a64::v4 | a64::fp16;
  if (&family == &a64::family && (features & widening) == widening &&
      cpu.find("+nofp16fml") == std::string::npos) {
    features |= a64::fp16fml;
  }
  return features;
}

}  // namespace rootsmith::audit::cpu
