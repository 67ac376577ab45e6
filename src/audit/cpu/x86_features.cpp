#include <array>

#include "audit/cpu/x86_instruction.hpp"
#include "base/text.hpp"

namespace rootsmith::audit::cpu::x86 {
namespace {

constexpr unsigned any_prefix = 1;
// The encodings that a row is for.
constexpr unsigned plain = 1, vex = 2, evex = 4, all = 7;

// Consecutive opcodes, one for each name; "-" skips one. A name's "*" is ps, pd, ss or sd, by the prefix.
struct Row {
  unsigned encodings;
  unsigned map;
  unsigned first;
  unsigned prefix;
  // What the oldest of its encodings needs. VEX implies AVX, and EVEX AVX-512.
  Features needs;
  std::string_view names;
  // Its 256-bit form came with AVX2.
  bool integer = false;
};

// clang-format off
constexpr Row rows[]{
    {plain, 0, 0x9e, any_prefix, sahf, "sahf lahf"},
    {plain, 1, 0x0e, any_prefix, amd3dnow, "femms 3DNow!"},
    {all, 1, 0x12, 0xf2, sse3, "movddup"}, {all, 1, 0x12, 0xf3, sse3, "movsldup - - - movshdup"},
    {all, 1, 0x7c, any_prefix, sse3, "haddp hsubp"}, {all, 1, 0xd0, any_prefix, sse3, "addsubp"},
    {all, 1, 0xf0, 0xf2, sse3, "lddqu"},
    {plain, 1, 0x2b, 0xf2, sse4a, "movntsd"}, {plain, 1, 0x2b, 0xf3, sse4a, "movntss"},
    {plain, 1, 0x78, 0x66, sse4a, "extrq extrq"}, {plain, 1, 0x78, 0xf2, sse4a, "insertq insertq"},
    {plain, 1, 0xa6, any_prefix, padlock, "xsha xcrypt"},
    // tzcnt is not here: compilers use it for every CPU, as the old ones run it as bsf.
    {plain, 1, 0xb8, 0xf3, popcnt, "popcnt"}, {plain, 1, 0xbd, 0xf3, lzcnt, "lzcnt"},
    {vex, 1, 0x41, any_prefix, avx512, "kand kandn - knot kor kxnor kxor - - kadd kunpck"},
    {vex, 1, 0x90, any_prefix, avx512, "kmov kmov kmov kmov - - - - kortest ktest"},
    {vex | evex, 1, 0x10, any_prefix, 0, "vmov* vmov* vmovlp vmovlp vunpckl* vunpckh* vmovhp vmovhp"},
    {vex | evex, 1, 0x28, any_prefix, 0, "vmova* vmova* vcvtsi2* vmovnt* vcvtt*2si vcvt*2si vucomis vcomis"},
    {vex | evex, 1, 0x50, any_prefix, 0, "vmovmsk* vsqrt* vrsqrt* vrcp* vand* vandn* vor* vxor* vadd* vmul* vcvt "
        "vcvt vsub* vmin* vdiv* vmax*"},
    {vex | evex, 1, 0x6e, any_prefix, 0, "vmovd/vmovq vmovdqa/vmovdqu - - - - - - - vzeroupper - - - - - - "
        "vmovd/vmovq vmovdqa/vmovdqu"},
    {vex | evex, 1, 0xc2, any_prefix, 0, "vcmp* - vpinsrw vpextrw vshuf*"},
    {vex | evex, 1, 0xd6, any_prefix, 0, "vmovq"}, {vex | evex, 1, 0xe6, any_prefix, 0, "vcvt vmovntdq"},
    {vex | evex, 1, 0x60, any_prefix, 0, "vpunpcklbw vpunpcklwd vpunpckldq vpacksswb vpcmpgtb vpcmpgtw vpcmpgtd "
        "vpackuswb vpunpckhbw vpunpckhwd vpunpckhdq vpackssdw vpunpcklqdq vpunpckhqdq - - vpshuf vpsrl/vpsll "
        "vpsrl/vpsll vpsrl/vpsll vpcmpeqb vpcmpeqw vpcmpeqd", true},
    {vex | evex, 1, 0xd1, any_prefix, 0, "vpsrlw vpsrld vpsrlq vpaddq vpmullw - vpmovmskb vpsubusb vpsubusw "
        "vpminub vpand vpaddusb vpaddusw vpmaxub vpandn vpavgb vpsraw vpsrad vpavgw vpmulhuw vpmulhw - - vpsubsb "
        "vpsubsw vpminsw vpor vpaddsb vpaddsw vpmaxsw vpxor - vpsllw vpslld vpsllq vpmuludq vpmaddwd vpsadbw "
        "vmaskmovdqu vpsubb vpsubw vpsubd vpsubq vpaddb vpaddw vpaddd", true},

    {evex, 2, 0x52, 0xf3, bf16, "vdpbf16ps"}, {evex, 2, 0x72, 0xf2, bf16, "vcvtne2ps2bf16"},
    {evex, 2, 0x72, 0xf3, bf16, "vcvtneps2bf16"},
    {evex, 2, 0x50, any_prefix, vnni, "vpdpbusd vpdpbusds vpdpwssd vpdpwssds"},
    {evex, 2, 0x54, any_prefix, bitalg, "vpopcntb"}, {evex, 2, 0x8f, any_prefix, bitalg, "vpshufbitqmb"},
    {evex, 2, 0x55, any_prefix, vpopcnt, "vpopcntd"}, {evex, 2, 0x83, any_prefix, vbmi, "vpmultishiftqb"},
    {evex, 2, 0x62, any_prefix, vbmi2, "vpexpandb vpcompressb"},
    {evex, 2, 0x70, any_prefix, vbmi2, "vpshldv vpshldv vpshrdv vpshrdv"},
    {evex, 3, 0x70, any_prefix, vbmi2, "vpshld vpshld vpshrd vpshrd"},
    {evex, 2, 0xb4, any_prefix, ifma, "vpmadd52luq vpmadd52huq"},
    {evex, 3, 0x1e, any_prefix, 0, "vpcmpu vpcmp - - - - - vpternlog"}, {evex, 3, 0x3e, any_prefix, 0, "vpcmpu vpcmp"},
    {evex, 2, 0x7a, any_prefix, 0, "vpbroadcastb vpbroadcastw vpbroadcastd"},
    {all, 2, 0x00, any_prefix, ssse3, "pshufb phaddw phaddd phaddsw pmaddubsw phsubw phsubd phsubsw psignb psignw "
        "psignd pmulhrsw", true},
    {all, 2, 0x1c, any_prefix, ssse3, "pabsb pabsw pabsd", true}, {all, 3, 0x0f, any_prefix, ssse3, "palignr", true},
    {plain, 2, 0x10, any_prefix, sse41, "pblendvb - - - blendvps blendvpd"},
    {all, 2, 0x17, any_prefix, sse41, "ptest"}, {all, 2, 0x37, any_prefix, sse42, "pcmpgtq", true},
    {all, 2, 0x20, 0x66, sse41, "pmovsxbw pmovsxbd pmovsxbq pmovsxwd pmovsxwq pmovsxdq - - pmuldq pcmpeqq "
        "movntdqa packusdw - - - - pmovzxbw pmovzxbd pmovzxbq pmovzxwd pmovzxwq pmovzxdq - - pminsb pminsd pminuw "
        "pminud pmaxsb pmaxsd pmaxuw pmaxud pmulld phminposuw", true},
    {plain, 2, 0xc8, any_prefix, sha, "sha1nexte sha1msg1 sha1msg2 sha256rnds2 sha256msg1 sha256msg2"},
    {plain, 3, 0xcc, any_prefix, sha, "sha1rnds4"},
    {all, 2, 0xcf, any_prefix, gfni, "gf2p8mulb"}, {all, 3, 0xce, any_prefix, gfni, "gf2p8affineqb gf2p8affineinvqb"},
    {all, 2, 0xdb, 0x66, aes, "aesimc aesenc aesenclast aesdec aesdeclast"},
    {all, 3, 0xdf, any_prefix, aes, "aeskeygenassist"}, {all, 3, 0x44, any_prefix, pclmul, "pclmulqdq"},
    {plain, 2, 0xf0, 0xf2, sse42, "crc32 crc32"}, {plain, 2, 0xf0, any_prefix, movbe, "movbe movbe"},
    {plain, 2, 0xf6, 0x66, adx, "adcx"}, {plain, 2, 0xf6, 0xf3, adx, "adox"},
    {vex, 2, 0xf2, 0, bmi, "andn blsr/blsi/blsmsk - - - bextr"}, {vex, 2, 0xf5, 0, bmi2, "bzhi"},
    {vex, 2, 0xf5, 0xf2, bmi2, "pdep mulx shrx"}, {vex, 2, 0xf5, 0xf3, bmi2, "pext - sarx"},
    {vex, 2, 0xf7, 0x66, bmi2, "shlx"}, {vex, 3, 0xf0, any_prefix, bmi2, "rorx"},
    {vex, 2, 0x13, any_prefix, f16c, "vcvtph2ps"}, {vex, 3, 0x1d, any_prefix, f16c, "vcvtps2ph"},
    {vex | evex, 2, 0x18, any_prefix, 0, "vbroadcastss vbroadcastsd vbroadcastf128"},
    {vex | evex, 2, 0x16, any_prefix, avx2, "vpermps"}, {vex | evex, 2, 0x36, any_prefix, avx2, "vpermd"},
    {vex | evex, 2, 0x45, any_prefix, avx2, "vpsrlv vpsrav vpsllv"},
    {vex | evex, 2, 0x58, any_prefix, avx2, "vpbroadcastd vpbroadcastq vbroadcasti128"},
    {vex | evex, 2, 0x78, any_prefix, avx2, "vpbroadcastb vpbroadcastw"},
    {vex, 2, 0x8c, any_prefix, avx2, "vpmaskmov - vpmaskmov - vpgatherd vpgatherq vgatherd vgatherq"},
    {vex, 2, 0x50, any_prefix, avxvnni, "vpdpbusd vpdpbusds vpdpwssd vpdpwssds"},
    {vex, 2, 0x49, any_prefix, amx, "tilecfg - tileload"}, {vex, 2, 0x5c, any_prefix, amx, "tdpbf16ps - tdpb"},
#define FUSED "vfmaddsub vfmsubadd vfmadd vfmadd vfmsub vfmsub vfnmadd vfnmadd vfnmsub vfnmsub"
    {vex | evex, 2, 0x96, any_prefix, fma, FUSED}, {vex | evex, 2, 0xa6, any_prefix, fma, FUSED},
    {vex | evex, 2, 0xb6, any_prefix, fma, FUSED},
#undef FUSED

    {all, 3, 0x08, any_prefix, sse41, "roundps roundpd roundss roundsd blendps blendpd - - - - - - pextrb pextrw "
        "pextrd extractps - - - - - - - - pinsrb insertps pinsrd"},
    {all, 3, 0x0e, any_prefix, sse41, "pblendw", true}, {all, 3, 0x42, any_prefix, sse41, "mpsadbw", true},
    {all, 3, 0x40, any_prefix, sse41, "dpps dppd"},
    {all, 3, 0x60, any_prefix, sse42, "pcmpestrm pcmpestri pcmpistrm pcmpistri"},
    {vex | evex, 3, 0x00, any_prefix, avx2, "vpermq vpermpd vpblendd"}, {vex, 3, 0x46, any_prefix, avx2, "vperm2i128"},
    {vex | evex, 3, 0x38, any_prefix, avx2, "vinserti128 vextracti128"},
    {vex | evex, 3, 0x04, any_prefix, 0, "vpermilps vpermilpd vperm2f128"},
    {vex | evex, 3, 0x18, any_prefix, 0, "vinsertf128 vextractf128"},
    {vex, 3, 0x4a, any_prefix, 0, "vblendvps vblendvpd"}, {vex, 3, 0x4c, any_prefix, 0, "vpblendvb", true},
    {vex, 3, 0x30, any_prefix, avx512, "kshiftr kshiftr kshiftl kshiftl"},
    {vex, 3, 0x48, any_prefix, xop, "vpermil2ps vpermil2pd"},
    {vex, 3, 0x5c, any_prefix, fma4, "vfmaddsubps vfmaddsubpd vfmsubaddps vfmsubaddpd - - - - - - - - vfmaddps "
        "vfmaddpd vfmaddss vfmaddsd vfmsubps vfmsubpd vfmsubss vfmsubsd - - - - - - - - vfnmaddps vfnmaddpd "
        "vfnmaddss vfnmaddsd vfnmsubps vfnmsubpd vfnmsubss vfnmsubsd"},
};
// clang-format on

struct Match {
  const Row* row = nullptr;
  std::string name;
};

const Match* find_row(const Instruction& it) {
  static const auto by_opcode = [] {
    std::array<std::vector<Match>, 4 * 256> table;
    for (const auto& row : rows) {
      auto opcode = row.map * 256 + row.first;
      for (const auto& name : split(row.names, ' ')) {
        if (name != "-") table[opcode].push_back({&row, name});
        ++opcode;
      }
    }
    return table;
  }();
  if (it.map > 3) return nullptr;
  for (const auto& match : by_opcode[it.map * 256 + it.opcode]) {
    const bool prefix_fits = match.row->prefix == any_prefix || match.row->prefix == it.prefix;
    if (prefix_fits && (match.row->encodings >> static_cast<unsigned>(it.encoding) & 1) != 0) return &match;
  }
  return nullptr;
}

// The instructions that more than their opcode and prefix tell apart.
Pattern find_in_group(const Instruction& it) {
  const auto is = [](Features needs, const char* name) { return Pattern{.needs = needs, .name = name}; };
  const auto opcode = it.map << 8 | it.opcode;
  const auto extension = it.extension();
  if (it.encoding == Encoding::amd_xop) return is(xop, "XOP instruction");
  if (it.encoding == Encoding::evex) {
    if (it.map > 3) return is(avx512 | fp16, "half-precision instruction");
    if (!it.wide && (opcode == 0x275 || opcode == 0x27d || opcode == 0x28d))
      return is(avx512 | vbmi, "vpermb");
  }
  if (it.encoding != Encoding::legacy) return {};
  switch (opcode) {
    case 0xc6:
    case 0xc7:
      return it.modrm == 0xf8 ? is(rtm, "xbegin/xabort") : Pattern{};
    case 0xdb:
    case 0xdd:
    case 0xdf:
      return extension == 1 && !it.on_register() ? is(sse3, "fisttp") : Pattern{};
    case 0x101:
      if (it.modrm == 0xd0) return is(xsave, "xgetbv");
      if (it.modrm == 0xd5 || it.modrm == 0xd6) return is(rtm, "xend/xtest");
      if (extension == 5 && it.prefix == 0xf3) return is(shstk, "rstorssp/saveprevssp");
      return it.modrm == 0xee || it.modrm == 0xef ? is(pku, "rdpkru/wrpkru") : Pattern{};
    case 0x1ae:
      if (it.on_register()) return extension == 5 && it.prefix == 0xf3 ? is(shstk, "incssp") : Pattern{};
      return it.prefix == 0 && extension >= 4 && extension <= 6 ? is(xsave, "xsave/xrstor") : Pattern{};
    case 0x1c7:
      if (extension == 1) return it.wide ? is(cx16, "cmpxchg16b") : Pattern{};
      if (!it.on_register()) return extension == 4 ? is(xsave, "xsavec") : Pattern{};
      return extension == 6 ? is(rdrnd, "rdrand") : is(rdseed, "rdseed");
    default:
      return {};
  }
}

}  // namespace

Features needs_of(const Instruction& it) {
  if (const auto grouped = find_in_group(it); grouped.needs != 0) return grouped.needs;
  const auto* match = find_row(it);
  auto needs = match != nullptr ? match->row->needs : 0;
  if (it.encoding == Encoding::legacy) return needs;
  if (it.encoding == Encoding::evex || it.long_vector) {
    needs = needs == aes ? vaes : needs == pclmul ? vpclmul : needs;
  }
  needs &= ~(sse3 | ssse3 | sse41 | sse42);
  if (it.encoding == Encoding::evex) return avx512 | (needs & ~(avx2 | fma));
  if (needs != 0) return (needs & (aes | pclmul | gfni)) != 0 ? needs | avx : needs;
  const bool broadcasts_register =
      it.map == 2 && (it.opcode == 0x18 || it.opcode == 0x19) && it.on_register();
  return broadcasts_register || (match != nullptr && match->row->integer && it.long_vector) ? avx2 : avx;
}

std::string name_of(const Instruction& it) {
  if (const auto grouped = find_in_group(it); grouped.name != nullptr) return grouped.name;
  const auto* match = find_row(it);
  if (match == nullptr) return it.encoding == Encoding::evex ? "AVX-512 instruction" : "AVX instruction";
  const auto* type = it.prefix == 0 ? "ps" : it.prefix == 0x66 ? "pd" : it.prefix == 0xf3 ? "ss" : "sd";
  const bool gains_v = match->row->encodings == all && it.encoding != Encoding::legacy;
  return (gains_v ? "v" : "") + replace_all(match->name, "*", type);
}

}  // namespace rootsmith::audit::cpu::x86
