#include "cpu/features.hpp"

#include <elf.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cpu/decoder.hpp"

namespace rootsmith::cpu {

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
const Family family{names, levels, fpus, suffixes, arm_decoder, 2, 2, {13, 0, 0, {0, 1, 2, 3}}};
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
const Family family{names, levels, {}, suffixes, aarch64_decoder, 4, 4, {31, 0, 0, {0, 1, 2, 3, 4, 5, 6, 7}}};
}  // namespace a64

namespace x86 {
constexpr std::string_view names[]{"sse3", "ssse3", "sse4.1", "sse4.2", "popcnt", "cx16", "sahf", "avx", "avx2",
    "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave", "avx512", "aes", "pclmul", "sha", "adx", "rdrnd",
    "rdseed", "gfni", "vaes", "vpclmulqdq", "avxvnni", "avx512vbmi", "avx512vbmi2", "avx512ifma", "avx512vnni",
    "avx512bitalg", "avx512vpopcntdq", "avx512bf16", "avx512fp16", "amx", "sse4a", "fma4", "xop", "3dnow", "rtm",
    "pku", "shstk", "padlock", "mmx", "sse", "sse2", "fsgsbase", "clflushopt", "clwb", "movdir", "serialize",
    "waitpkg", "rdpid", "tbm", "kl", "avx512vp2intersect", "avx512er", "avx512bw", "avx512dq", "avx512vl"};
constexpr Features v1 = mmx | sse | sse2, v2 = v1 | sse3 | ssse3 | sse41 | sse42 | popcnt | cx16 | sahf,
    v3 = v2 | avx | avx2 | bmi | bmi2 | f16c | fma | lzcnt | movbe | xsave;
constexpr Level levels[]{{"x86-64", v1}, {"x86-64-v1", v1}, {"x86-64-v2", v2}, {"x86-64-v3", v3},
    {"x86-64-v4", v3 | avx512 | bw | dq | vl}};
constexpr Level suffixes[]{{"ssse3", sse3 | ssse3}, {"sse4.1", sse3 | ssse3 | sse41},
    {"sse4.2", v2 & ~(cx16 | sahf)}, {"avx", (v2 & ~(cx16 | sahf)) | avx | xsave},
    {"avx2", (v2 & ~(cx16 | sahf)) | avx | xsave | avx2}, {"avx512", avx512 | bw | dq | vl}, {"avx512f", avx512}};
const Family family{names, levels, {}, suffixes, x86_64_decoder, 1, 16, {4, 0, 8, {7, 6, 2, 1, 8, 9}}};
constexpr Level levels_of_32[]{{"i686", 0}, {"pentium2", mmx}, {"pentium3", mmx | sse}, {"pentium4", v1},
    {"prescott", v1 | sse3}};
const Family family_of_32{names, levels_of_32, {}, suffixes, i386_decoder, 1, 16, {4, 0, 4, {0, 2, 1}}};
}  // namespace x86

namespace s390 {
constexpr std::string_view names[]{"zEC12", "z13", "z14", "z15", "z16"};
constexpr Level levels[]{{"z196", 0}, {"zEC12", bit(1) - 1}, {"z13", bit(2) - 1}, {"z14", bit(3) - 1},
    {"z15", bit(4) - 1}, {"z16", bit(5) - 1}};
const Family family{names, levels, {}, {}, s390x_decoder, 2, 8, {15, 2, 0, {2, 3, 4, 5, 6}}};
}  // namespace s390

namespace ppc {
constexpr std::string_view names[]{"power5", "altivec", "power6", "power7", "power8", "power9", "power10"};
constexpr Level levels[]{{"power4", 0}, {"power5", power5}, {"power6", power7 - 1}, {"power7", power8 - 1},
    {"power8", power9 - 1}, {"power9", power10 - 1}, {"power10", 2 * power10 - 1}};
const Family family{names, levels, {}, {}, ppc64_decoder, 4, 4, {1, 3, 0, {3, 4, 5, 6, 7, 8, 9, 10}}, "-mcpu="};
}  // namespace ppc

namespace riscv {
constexpr std::string_view names[]{"zba", "zbb", "zbs", "zfhmin", "zicbo", "v", "zicond", "zcb", "zfa", "zawrs",
    "zbc", "zfh", "zk", "zvk", "zacas", "zabha", "vendor"};
constexpr Features of_2022 = zba | zbb | zbs | zfhmin | zicbo;
constexpr Level levels[]{{"rv64gc", 0}, {"rva20u64", 0}, {"rv64gcv", vector}, {"rva22u64", of_2022},
    {"rva23u64", of_2022 | vector | zicond | zcb | zfa | zawrs}};
constexpr Level suffixes[]{{"zfh", zfh | zfhmin}, {"b", zba | zbb | zbs}, {"zicbom", zicbo}, {"zicboz", zicbo}};
const Family family{names, levels, {}, suffixes, riscv64_decoder, 2, 2, {2, 10, 0, {10, 11, 12, 13, 14, 15, 16, 17}}};
}  // namespace riscv

namespace loong {
constexpr std::string_view names[]{"lsx", "lasx", "frecipe", "lam-bh", "lamcas", "scq", "llacq"};
constexpr Features revised = lsx | frecipe | lam_bh | lamcas | scq | llacq;
constexpr Level levels[]{{"loongarch64", 0}, {"la64v1.0", lsx}, {"la464", lsx | lasx}, {"la64v1.1", revised},
    {"la664", revised | lasx}};
constexpr Level suffixes[]{{"lasx", lsx | lasx}};
const Family family{names, levels, {}, suffixes, loongarch64_decoder, 4, 4, {3, 4, 0, {4, 5, 6, 7, 8, 9, 10, 11}}};
}  // namespace loong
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
    const bool is_a_level =
        name_of(one).starts_with("armv") || name_of(one) == "thumb2" || name_of(one) == level.name;
    return is_a_level ? std::string(level.name) : fmt::format("{} or +{}", level.name, name_of(one));
  }
  return fmt::format("+{}", name_of(one));
}

const Family* family_of(std::uint16_t elf_machine) {
  static const std::map<std::uint16_t, const Family*> families{
      {EM_ARM, &arm::family},    {EM_AARCH64, &a64::family},    {EM_386, &x86::family_of_32},
      {EM_X86_64, &x86::family}, {EM_PPC64, &ppc::family},      {EM_RISCV, &riscv::family},
      {EM_S390, &s390::family},  {EM_LOONGARCH, &loong::family}};
  const auto found = families.find(elf_machine);
  return found != families.end() ? found->second : nullptr;
}

const Family* family_of(const target::Architecture& architecture) {
  const auto machine = architecture.elf_machine;
  const bool is_usual = (machine == EM_PPC64 || architecture.big_endian == (machine == EM_S390)) &&
                        (architecture.bits == 32) == (machine == EM_ARM || machine == EM_386);
  return is_usual ? family_of(machine) : nullptr;
}

Features features_of(const Family& family, const std::string& typed, const std::string& fpu) {
  // GCC writes rv64gc_zba.
  const auto cpu = &family == &riscv::family ? replace_all(typed, "_", "+") : typed;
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

}  // namespace rootsmith::cpu
