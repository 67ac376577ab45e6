#include <algorithm>
#include <array>

#include "cpu/decoders/x86_instruction.hpp"
#include "cpu/decoders/zydis.hpp"

namespace rootsmith::cpu::x86 {
namespace {

// By the start of the name of Zydis's set. The first that fits counts, and a set that is not here needs
// nothing.
// clang-format off
constexpr Level sets[]{
    {"PENTIUMMMX", mmx}, {"FXSAVE", mmx}, {"SSE_PREFETCH", 0}, {"SSE2", sse2}, {"CLFSH", sse2}, {"SSE3", sse3},
    {"MONITORX", 0}, {"SSSE3", ssse3}, {"SSE42", sse42}, {"SSE4A", sse4a}, {"SSE4", sse41}, {"SSE", sse},
    {"POPCNT", popcnt}, {"CMPXCHG16B", cx16}, {"LAHF", sahf}, {"BMI1", bmi}, {"BMI2", bmi2}, {"F16C", f16c},
    {"FMA4", fma4}, {"FMA", fma}, {"LZCNT", lzcnt}, {"MOVBE", movbe}, {"XSAVE", xsave},
    {"AVX512_BF16", avx512 | bf16}, {"AVX512_BITALG", avx512 | bitalg}, {"AVX512_FP16", avx512 | fp16},
    {"AVX512_GFNI", avx512 | gfni}, {"AVX512_IFMA", avx512 | ifma}, {"AVX512_VAES", avx512 | vaes},
    {"AVX512_VBMI2", avx512 | vbmi2}, {"AVX512_VBMI", avx512 | vbmi}, {"AVX512_VNNI", avx512 | vnni},
    {"AVX512_VP2INTERSECT", avx512 | vp2intersect}, {"AVX512_VPCLMULQDQ", avx512 | vpclmul},
    {"AVX512_VPOPCNTDQ", avx512 | vpopcnt}, {"AVX512ER", avx512 | xeon_phi}, {"AVX512PF", avx512 | xeon_phi},
    {"AVX512_4", avx512 | xeon_phi}, {"AVX512BW", avx512 | bw}, {"AVX512DQ", avx512 | dq},
    {"AVX512", avx512}, {"AVX2", avx2}, {"AVXAES", avx | aes},
    {"AVX_GFNI", avx | gfni}, {"AVX_VNNI", avxvnni}, {"AVX", avx}, {"AES", aes}, {"PCLMULQDQ", pclmul},
    {"SHA", sha}, {"ADOX_ADCX", adx}, {"RDRAND", rdrnd}, {"RDSEED", rdseed}, {"GFNI", gfni}, {"VAES", vaes},
    {"VPCLMULQDQ", vpclmul}, {"AMX", amx}, {"XOP", xop}, {"TBM", tbm}, {"AMD3DNOW", amd3dnow}, {"RTM", rtm},
    {"PKU", pku}, {"CET", shstk}, {"PADLOCK", padlock}, {"RDWRFSGS", fsgsbase}, {"CLFLUSHOPT", clflushopt},
    {"CLWB", clwb}, {"MOVDIR", movdir}, {"SERIALIZE", serialize}, {"WAITPKG", waitpkg}, {"RDPID", rdpid},
    {"KEYLOCKER", keylocker}};
// clang-format on

Features needs_by_zydis(const ZydisDecodedInstruction& it) {
  switch (it.mnemonic) {
    // Compilers use these for every CPU, as the old ones run tzcnt as bsf, and the others as nop.
    case ZYDIS_MNEMONIC_TZCNT:
    case ZYDIS_MNEMONIC_ENDBR32:
    case ZYDIS_MNEMONIC_ENDBR64:
    case ZYDIS_MNEMONIC_RDSSPD:
    case ZYDIS_MNEMONIC_RDSSPQ:
    case ZYDIS_MNEMONIC_PREFETCH:
    case ZYDIS_MNEMONIC_PREFETCHW:
      return 0;
    case ZYDIS_MNEMONIC_VPCLMULQDQ:
      if (it.meta.isa_set == ZYDIS_ISA_SET_AVX) return avx | pclmul;
      break;
    default:
      break;
  }
  const std::string_view name = ZydisISASetGetString(it.meta.isa_set);
  const auto* set =
      std::ranges::find_if(sets, [&](const Level& each) { return name.starts_with(each.name); });
  if (set == std::end(sets)) return 0;
  const bool is_narrow = (set->features & avx512) != 0 && (name.ends_with("_128") || name.ends_with("_256"));
  return set->features | (is_narrow ? vl : 0);
}

// All that tells one instruction's set from another's.
std::uint32_t kind_of(const Instruction& it, bool is_64) {
  const auto operand =
      it.on_register() ? (it.map < 2 && (it.opcode <= 1 || it.opcode >= 0xc6) ? it.modrm : it.modrm & 0xf8)
                       : it.modrm & 0x38;
  return it.opcode | operand << 8 | it.map << 16 | static_cast<unsigned>(it.encoding) << 21 |
         (it.prefix == 0x66 ? 1 : it.prefix & 3) << 23 | unsigned{it.wide} << 25 | it.vector_length << 26 |
         unsigned{is_64} << 29 | 1U << 30;
}

}  // namespace

Features needs_of(const Instruction& it, const Code& code, std::uint64_t address, bool is_64) {
  // Zydis takes several times as long as all the rest of an audit, so it is asked once for each kind.
  thread_local std::array<std::pair<std::uint32_t, Features>, 4096> known;
  const auto kind = kind_of(it, is_64);
  auto& entry = known[kind * 2654435761U >> 20];
  if (entry.first == kind) return entry.second;
  const Decoded decoded(code, address, is_64, false);
  // It may be newer than Zydis.
  if (!decoded.is_valid)
    return it.encoding == Encoding::evex ? avx512 : it.encoding == Encoding::legacy ? 0 : avx;
  entry = {kind, needs_by_zydis(decoded.instruction) & (is_64 ? ~Features{0} : ~sahf)};
  return entry.second;
}

std::string name_of(const Code& code, std::uint64_t address, bool is_64) {
  const Decoded decoded(code, address, is_64, false);
  return decoded.is_valid ? ZydisMnemonicGetString(decoded.instruction.mnemonic) : "vector instruction";
}

}  // namespace rootsmith::cpu::x86
