#include "cpu/probes.hpp"

#include <elf.h>

#include <algorithm>
#include <set>
#include <span>

#include "base/shell_patterns.hpp"

namespace rootsmith::cpu {
namespace {

// A bit vouches for its own feature, and for all that every CPU with that feature has had.
struct Flag {
  unsigned bit;
  Features features;
};

struct Word {
  // cpuid's leaf, or getauxval's type.
  std::uint64_t question;
  // For cpuid, the register. For getauxval, the machine.
  unsigned place;
  // The bits that say nothing, as every CPU of the port has them.
  std::uint64_t given;
  std::vector<Flag> flags;
};

// clang-format off
const std::vector<Word>& words_of_cpuid() {
  using namespace x86;
  constexpr unsigned eax = 0, ecx = 1, edx = 2, ebx = 3;
  constexpr Features prescott = mmx | sse | sse2 | sse3, core2 = prescott | ssse3 | cx16 | sahf, penryn = core2 | sse41,
      nehalem = penryn | sse42 | popcnt, westmere = nehalem | aes | pclmul, sandy = nehalem | avx | xsave,
      bits = nehalem | bmi | bmi2 | lzcnt | movbe, haswell = sandy | bits | avx2 | fma | f16c,
      knights = haswell | westmere | avx512 | adx, skylake = knights | bw | dq | vl,
      wide_ciphers = haswell | westmere | vaes | vpclmul,
      cannon = skylake | vbmi | ifma, ice = cannon | wide_ciphers | vbmi2 | vnni | bitalg | vpopcnt | gfni,
      sapphire = ice | bf16 | fp16 | avxvnni, barcelona = prescott | cx16 | sahf | popcnt | lzcnt;
  static const std::vector<Word> words{
      {1, edx, 0xffffffff, {{23, mmx}, {24, mmx}, {25, mmx | sse}, {26, mmx | sse | sse2}, {19, sse2}}},
      {1, ecx, 0, {{0, prescott}, {1, westmere}, {9, core2}, {12, sandy | fma | f16c}, {13, cx16}, {19, penryn},
                {20, nehalem}, {22, core2 | movbe}, {23, prescott | popcnt}, {25, westmere}, {26, xsave}, {27, xsave},
                {28, sandy}, {29, sandy | f16c}, {30, nehalem | rdrnd}}},
      {7, ebx, 0, {{0, fsgsbase}, {3, nehalem | bmi | lzcnt}, {4, rtm}, {5, haswell}, {8, bits}, {11, rtm}, {16, knights},
                {17, skylake}, {18, nehalem | rdseed | rdrnd}, {19, bits | adx}, {21, cannon}, {23, clflushopt},
                {24, clwb | clflushopt}, {26, knights | xeon_phi}, {27, knights | xeon_phi}, {28, knights},
                {29, nehalem | sha}, {30, skylake}, {31, skylake}}},
      {7, ecx, 0, {{1, cannon}, {3, pku}, {4, pku}, {5, waitpkg}, {6, ice}, {7, shstk}, {8, nehalem | gfni}, {9, wide_ciphers},
                {10, wide_ciphers}, {11, skylake | vnni}, {12, ice}, {14, knights | vpopcnt}, {22, rdpid},
                {23, keylocker}, {27, movdir}, {28, movdir}}},
      {7, edx, 0, {{2, knights | xeon_phi}, {3, knights | xeon_phi}, {8, ice | vp2intersect}, {14, serialize},
                {22, sapphire | amx}, {23, sapphire}, {24, sapphire | amx}, {25, sapphire | amx}}},
      {7, eax, 0, {{4, haswell | avxvnni}, {5, skylake | vnni | bf16}}},
      {13, eax, 0, {{0, xsave}, {1, xsave}, {3, xsave}}},
      {0x80000001, ecx, 0, {{0, sahf}, {5, barcelona}, {6, barcelona | sse4a}, {11, sandy | xop | fma4}, {16, sandy | fma4},
                         {21, sandy | tbm | bmi}}},
      {0x80000001, edx, 0xffffffff, {{22, mmx | sse}, {23, mmx}, {30, mmx | amd3dnow}, {31, mmx | amd3dnow}}},
      {0xc0000001, edx, 0, {{2, padlock}, {3, padlock}, {6, padlock}, {7, padlock}, {10, padlock}, {11, padlock}}}};
  return words;
}

std::vector<Word> words_of_aarch64() {
  using namespace a64;
  constexpr Features v81 = lse | rdm | crc | lor, scalable = v81 | sve | fp16 | fcma,
      nine = scalable | sve2 | dotprod | rcpc | pauth | jscvt | flagm | rcpc2 | frintts, ciphers = aes | sha2;
  return {{AT_HWCAP, EM_AARCH64, 0x807, {{3, aes}, {4, aes}, {5, sha2}, {6, sha2}, {7, crc}, {8, v81}, {9, v81 | fp16},
               {10, v81 | fp16}, {12, rdm | crc}, {13, v81 | jscvt}, {14, v81 | fcma}, {15, v81 | rcpc},
               {17, v81 | ciphers | sha3}, {18, sm4}, {19, sm4}, {20, v81 | dotprod}, {21, v81 | ciphers | sha3},
               {22, scalable}, {23, v81 | fp16 | fp16fml}, {26, v81 | rcpc | rcpc2}, {27, v81 | flagm}, {29, sb},
               {30, v81 | pauth}, {31, v81 | pauth}}},
          {AT_HWCAP2, EM_AARCH64, 0, {{1, nine}, {2, nine | aes}, {3, nine | aes}, {4, nine}, {5, nine | sha3}, {6, nine | sm4},
               {7, flagm | flagm2}, {8, v81 | frintts}, {9, scalable | dotprod | i8mm}, {12, scalable | bf16},
               {13, v81 | dotprod | i8mm}, {14, v81 | dotprod | fp16 | bf16}, {18, memtag}, {23, sme | nine | bf16 | i8mm},
               {31, wfxt}, {34, cssc}, {43, mops}, {44, hbc}, {46, rcpc | rcpc2 | rcpc3}, {47, lse | lse128}}}};
}

std::vector<Word> words_of_arm() {
  using namespace arm;
  constexpr Features seven = v6 | v6k | thumb2 | v7, third = seven | vfpv2 | vfpv3, simd = third | d32 | neon,
      eight = simd | mp | idiv | v8 | fp16 | vfpv4 | fpv8;
  return {{AT_HWCAP, EM_ARM, 0xbf, {{6, vfpv2}, {12, simd}, {13, third}, {14, third}, {15, v6 | v6k}, {16, third | fp16 | vfpv4},
               {17, seven | idiv}, {18, seven | idiv}, {19, third | d32}}},
          {AT_HWCAP2, EM_ARM, 0, {{0, eight | crypto}, {1, eight | crypto}, {2, eight | crypto}, {3, eight | crypto},
               {4, eight | crc}}}};
}

std::vector<Word> words_of_ibm() {
  using namespace ppc;
  using namespace s390;
  constexpr auto up_to = [](Features level) { return 2 * level - 1; };
  return {{AT_HWCAP, EM_PPC64, 0xcc000000, {{28, altivec}, {18, power5}, {17, power5}, {12, up_to(power6)}, {10, up_to(power6)},
               {8, up_to(power7)}, {7, up_to(power7)}}},
          {AT_HWCAP2, EM_PPC64, 0, {{31, up_to(power8)}, {30, up_to(power8)}, {25, up_to(power8)}, {23, up_to(power9)},
               {22, up_to(power9)}, {21, up_to(power9)}, {20, up_to(power9)}, {18, up_to(power10)}, {17, up_to(power10)}}},
          {AT_HWCAP, EM_S390, 0x3ff, {{10, zec12}, {11, up_to(z13)}, {12, up_to(z14)}, {13, up_to(z14)}, {14, up_to(z14)},
               {15, up_to(z15)}, {16, up_to(z15)}, {17, up_to(z15)}, {18, up_to(z15)}, {19, up_to(z16)}, {20, up_to(z16)}}}};
}

const std::vector<Word>& words_of_auxv() {
  static const auto words = [] {
    std::vector<Word> all{{AT_HWCAP, EM_RISCV, 0x112d, {{'v' - 'a', riscv::vector}}},
                          {AT_HWCAP, EM_LOONGARCH, 0xb, {{4, loong::lsx}, {5, loong::lsx | loong::lasx}}}};
    for (const auto& more : {words_of_aarch64(), words_of_arm(), words_of_ibm()}) all.insert(all.end(), more.begin(), more.end());
    return all;
  }();
  return words;
}
// clang-format on

const Meaning* meaning_in(const std::vector<Word>& words, Meanings& meanings,
                          std::optional<std::uint64_t> question, unsigned place) {
  Meaning meaning;
  for (const auto& word : words) {
    if (word.place != place || word.question != question.value_or(word.question)) continue;
    auto unlisted = ~word.given;
    for (const auto& flag : word.flags) {
      meaning.bits[flag.bit].if_set |= flag.features;
      unlisted &= ~bit(flag.bit);
    }
    for (unsigned i = 0; i < 32; ++i)
      meaning.bits[i].if_set |= (unlisted & bit(i)) != 0 ? some_other_feature : 0;
  }
  return meanings.keep(meaning);
}

// Where cpuid has a bit.
struct Source {
  unsigned leaf;
  Register result;
  unsigned bit;
};
constexpr unsigned extended = 0x80000001;

// The sources are in the order of its bits.
Meaning with_bits_of_cpuid(Meanings& meanings, Meaning meaning, std::span<const Source> sources) {
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const auto* word = meaning_of_cpuid(meanings, sources[i].leaf, sources[i].result);
    meaning.bits[i] = word != nullptr ? word->bits[sources[i].bit] : Meaning::Bit();
  }
  return meaning;
}

// hasAVX2_fast gives has, avx and fast. So do mangled names, as digits end a word.
Strings words_in(std::string_view name) {
  Strings words(1);
  for (std::size_t i = 0; i < name.size(); ++i) {
    const auto letter = static_cast<unsigned char>(name[i]);
    const auto is_lower = [&](std::size_t at) {
      return at < name.size() && std::islower(static_cast<unsigned char>(name[at])) != 0;
    };
    const bool starts = std::isupper(letter) != 0 && (is_lower(i - 1) || is_lower(i + 1));
    if ((std::isalpha(letter) == 0 || starts) && !words.back().empty()) words.emplace_back();
    if (std::isalpha(letter) != 0) words.back() += static_cast<char>(std::tolower(letter));
  }
  return words;
}

bool has_word(std::string_view name, const std::set<std::string_view>& known) {
  return std::ranges::any_of(words_in(name), [&](const auto& word) { return known.contains(word); });
}

}  // namespace

const Meaning* meaning_of_cpuid(Meanings& meanings, std::optional<std::uint64_t> leaf, Register result) {
  if (leaf) *leaf &= 0xffffffff;
  // The family and the model.
  if (result == 0 && leaf.value_or(1) == 1) return meanings.anything();
  return meaning_in(words_of_cpuid(), meanings, leaf, result);
}

const Meaning* meaning_of_isar0(Meanings& meanings) {
  // By field, the bit of AT_HWCAP that says the same, or 0.
  constexpr unsigned fields[]{0, 4, 5, 21, 7, 8, 0, 12, 17, 18, 19, 20, 23, 27, 0, 0};
  const auto* hwcap = meaning_of_auxv(meanings, EM_AARCH64, AT_HWCAP);
  Meaning meaning;
  for (unsigned i = 0; i < 64; ++i)
    meaning.bits[i].if_set = fields[i / 4] != 0 ? hwcap->bits[fields[i / 4]].if_set : ~Features{0};
  // These bits are set only at a field's highest level.
  meaning.bits[20].if_set |= a64::lse128;
  meaning.bits[53].if_set |= a64::flagm2;
  return meanings.keep(meaning);
}

const Meaning* meaning_of_cpu_model(Meanings& meanings) {
  // clang-format off
  constexpr Source sources[]{
      {1, 2, 15}, {1, 2, 23}, {1, 1, 23}, {1, 2, 25}, {1, 2, 26}, {1, 1, 0}, {1, 1, 9}, {1, 1, 19}, {1, 1, 20}, {1, 1, 28},
      {7, 3, 5}, {extended, 1, 6}, {extended, 1, 16}, {extended, 1, 11}, {1, 1, 12}, {7, 3, 16}, {7, 3, 3}, {7, 3, 8},
      {1, 1, 25}, {1, 1, 1}, {7, 3, 31}, {7, 3, 30}, {7, 3, 17}, {7, 3, 28}, {7, 3, 27}, {7, 3, 26}, {7, 1, 1},
      {7, 3, 21}, {7, 2, 2}, {7, 2, 3}, {7, 1, 14}, {7, 1, 6}};
  // clang-format on
  return meanings.keep(with_bits_of_cpuid(meanings, {}, sources));
}

const Meaning* meaning_of_cpu_features2(Meanings& meanings, std::size_t word) {
  // A bit that no known instruction needs, and the bits that stand for the levels of x86-64.
  constexpr Source other{7, 3, 2}, v2{1, 1, 20}, v3{7, 3, 5}, v4{7, 3, 30};
  // clang-format off
  static const std::array<std::vector<Source>, words_in_cpu_features2> sources{{
      {{7, 1, 8}, {7, 1, 10}, {7, 1, 11}, {7, 1, 12}, {7, 0, 5}, {7, 2, 8}, {extended, 2, 31}, {extended, 2, 30},
       {7, 3, 19}, {extended, 1, 5}, other, {7, 3, 23}, {7, 3, 24}, other, {1, 1, 13}, other,
       other, {1, 1, 29}, {7, 3, 0}, {1, 2, 24}, {7, 3, 4}, other, {extended, 1, 0}, other,
       other, {extended, 1, 5}, {1, 1, 22}, {7, 1, 28}, {7, 1, 27}, other, {1, 1, 27}},
      {{7, 1, 4}, other, other, other, {7, 1, 22}, {1, 1, 30}, {7, 3, 18}, {7, 3, 11},
       {7, 2, 14}, other, {7, 3, 29}, {7, 1, 7}, {extended, 1, 21}, other, {7, 1, 9}, {7, 1, 5},
       other, {1, 1, 26}, {13, 0, 1}, {13, 0, 0}, {13, 0, 3}, {7, 2, 24}, {7, 2, 25}, {7, 2, 22},
       other, other, {7, 1, 23}, {7, 1, 23}, {7, 1, 23}, {7, 0, 4}, {7, 2, 23}},
      {v2, v3, v4}}};
  // clang-format on
  auto all = sources.at(word);
  all.resize(32, other);
  return meanings.keep(with_bits_of_cpuid(meanings, {}, all));
}

const Meaning* meaning_of_rust_cache(Meanings& meanings, std::uint16_t machine, bool is_first_word) {
  // The later bits move from one release to the next.
  // clang-format off
  constexpr Source sources[]{
      {1, 1, 25}, {1, 1, 1}, {1, 1, 30}, {7, 3, 18}, {1, 2, 4}, {1, 2, 23}, {1, 2, 25}, {1, 2, 26}, {1, 1, 0}, {1, 1, 9},
      {1, 1, 19}, {1, 1, 20}, {extended, 1, 6}, {7, 3, 29}, {1, 1, 28}, {7, 3, 5}};
  // clang-format on
  Meaning meaning;
  meaning.bits.fill({~Features{0}, 0});
  meaning.bits[63] = {some_other_feature, 0};
  return meanings.keep(machine == EM_X86_64 && is_first_word ? with_bits_of_cpuid(meanings, meaning, sources)
                                                             : meaning);
}

const Meaning* meaning_of_auxv(Meanings& meanings, std::uint16_t machine, std::optional<std::uint64_t> type) {
  if (type && (*type == AT_PLATFORM || *type == AT_BASE_PLATFORM)) return meanings.anything();
  return meaning_in(words_of_auxv(), meanings, type, machine);
}

bool is_getauxval(std::string_view name) { return name == "getauxval" || name == "__getauxval"; }

bool describes_cpu(std::string_view name, std::uint16_t machine) {
  // clang-format off
  static const std::set<std::string_view> names{
      "__aarch64_cpu_features", "__cpu_features2", "__cpu_model", "__riscv_feature_bits", "__riscv_hwprobe",
      "__x86_get_cpu_features", "__x86_get_cpu_feature_leaf", "_dl_hwcap", "_dl_hwcap2", "_dl_x86_cpu_features",
      "_dl_x86_get_cpu_features", "OPENSSL_armcap_P", "OPENSSL_ia32cap_P", "OPENSSL_ppccap_P", "OPENSSL_riscvcap_P",
      "OPENSSL_s390xcap_P", "libdeflate_arm_cpu_features", "av_get_cpu_flags", "babl_cpu_accel_get_support", "cpuinfo_isa",
      "gegl_cpu_accel_get_support", "orc_target_get_default_flags", "qt_cpu_features", "vlc_CPU", "SDL_HasAltiVec",
      "SDL_HasAVX", "SDL_HasAVX2", "SDL_HasNEON", "SDL_HasSSE", "SDL_HasSSE2", "SDL_HasSSE3", "SDL_HasSSE41",
      "SDL_HasSSE42", "_ZN2cv20checkHardwareSupportEi"};
  // clang-format on
  if (is_getauxval(name)) return machine != EM_X86_64 && machine != EM_386;
  // glibc's own libraries read the features there.
  if (name == "_rtld_global_ro") return machine != EM_X86_64;
  return names.contains(name);
}

bool stands_in_for_cpu(std::string_view name) {
  static const std::set<std::string_view> names{"NETTLE_FAT_OVERRIDE", "OPENSSL_armcap",
                                                "OPENSSL_ia32cap",     "OPENSSL_ppccap",
                                                "OPENSSL_riscvcap",    "OPENSSL_s390xcap"};
  return names.contains(name);
}

bool may_describe_cpu(std::string_view name) {
  static const std::set<std::string_view> words{"accel", "cpu",    "cpufeatures", "cpuid", "cpuinfo",
                                                "hwcap", "hwcaps", "hwy",         "isa",   "simd"};
  return has_word(name, words) || is_named_for_a_cpu(name);
}

bool is_named_for_a_cpu(std::string_view name) {
  // clang-format off
  static const std::set<std::string_view> words{
      "mmx", "mmxext", "sse", "ssse", "avx", "fma", "xop", "bmi", "adx", "aesni", "shani", "clmul", "pclmul", "pclmulqdq",
      "gfni", "vnni", "vaes", "rdrand", "neon", "asimd", "advsimd", "sve", "sme", "dotprod", "pmull", "armv", "vfp",
      "altivec", "vsx", "vmx", "vxe", "rvv", "simd", "hw", "nehalem", "westmere", "sandybridge", "haswell", "skylake", "skylakex", "icelake", "bulldozer", "zen"};
  // clang-format on
  return has_word(name, words);
}

bool is_for_callers_with_the_feature(std::string_view name) {
  static const Strings patterns{"__avx_*ms64*", "__sse_*ms64*", "_ITM_*M256", "_ITM_*M128", "_ITM_*M64",
                                "pkey_[gs]et", "__pkey_[gs]et", "_ZGV[c-es][NM]*",
                                // On i386, only code for SSE2 has floats of 16 bits.
                                "__*[hb]f[0-9]", "__*[hb]f[sdxt]f2", "__*hc3", "__*[hb]f", "__fix*[hb]f*"};
  return ((name.starts_with('_') && !name.starts_with("_ZN")) || name.starts_with("pkey")) &&
         matches_any(patterns, std::string(name));
}

}  // namespace rootsmith::cpu
