#include <optional>

#include "cpu/decoders/operations_of.hpp"
#include "elf/bytes.hpp"

namespace rootsmith::cpu {
namespace a64 {
namespace {

// All that armv8-a lacks. Hints, such as paciasp and bti, do nothing on older CPUs and are not here.
// clang-format off
constexpr Pattern patterns[]{
    {0x3fa07c00, 0x08a07c00, lse, "cas"},        {0xbfa07c00, 0x08207c00, lse, "casp"},
    {0x3f20fc00, 0x38200000, lse, "ldadd"},      {0x3f20fc00, 0x38201000, lse, "ldclr"},
    {0x3f20fc00, 0x38202000, lse, "ldeor"},      {0x3f20fc00, 0x38203000, lse, "ldset"},
    {0x3f20fc00, 0x38204000, lse, "ldsmax"},     {0x3f20fc00, 0x38205000, lse, "ldsmin"},
    {0x3f20fc00, 0x38206000, lse, "ldumax"},     {0x3f20fc00, 0x38207000, lse, "ldumin"},
    {0x3f20fc00, 0x38208000, lse, "swp"},        {0xff200c00, 0x19200000, lse128, "swpp/ldsetp/ldclrp"},
    {0x3fe08000, 0x08c00000, lor, "ldlar"},      {0x3fe08000, 0x08800000, lor, "stllr"},
    {0x3fe0fc00, 0x38a0c000, rcpc, "ldapr"},     {0x3fe00c00, 0x19000000, rcpc2, "stlur"},
    {0x3f200c00, 0x19000000, rcpc2, "ldapur"},   {0xbfa0ec00, 0x99000800, rcpc3, "ldiapp/stilp"},
    {0xffffbc00, 0xf83f9000, ls64, "ld64b/st64b"}, {0xffe0ec00, 0xf820a000, ls64, "st64bv"},
    {0xffe00c00, 0x1dc00400, mops | memtag, "setg"}, {0xffe00c00, 0x19c00400, mops, "setp/setm/sete"},
    {0xfb200c00, 0x19000400, mops, "cpyp/cpym/cpye"},
    {0xff200000, 0xd9200000, memtag, "stg/ldg"}, {0xbfc00000, 0x91800000, memtag, "addg/subg"},
    {0xffe0f800, 0x9ac01000, memtag, "irg/gmi"}, {0xdfe0fc00, 0x9ac00000, memtag, "subp"},
    {0xffc00000, 0x68800000, memtag, "stgp"},    {0xff400000, 0x69000000, memtag, "stgp"},
    {0x7fe0f000, 0x1ac04000, crc, "crc32"},      {0x7fe0f000, 0x1ac05000, crc, "crc32c"},
    {0xffffd000, 0xdac10000, pauth, "pacia/pacda"}, {0xffffd000, 0xdac11000, pauth, "autia/autda"},
    {0xfffff800, 0xdac14000, pauth, "xpac"},     {0xffe0fc00, 0x9ac03000, pauth, "pacga"},
    {0xffffffff, 0xd65f0bff, pauth, "retaa"},    {0xffffffff, 0xd65f0fff, pauth, "retab"},
    {0xfefff800, 0xd61f0800, pauth, "braa"},     {0xfefff800, 0xd63f0800, pauth, "blraa"},
    {0xff200400, 0xf8200400, pauth, "ldraa"},
    {0x7ffffc00, 0x5ac02000, cssc, "abs"},       {0x7ffffc00, 0x5ac01c00, cssc, "cnt"},
    {0x7ffffc00, 0x5ac01800, cssc, "ctz"},       {0x7fe0f800, 0x1ac06000, cssc, "smax/umax"},
    {0x7fe0f800, 0x1ac06800, cssc, "smin/umin"}, {0x7ff80000, 0x11c00000, cssc, "smax/umax"},
    {0x7ff80000, 0x11c80000, cssc, "smin/umin"},
    {0xffffffff, 0xd500401f, flagm, "cfinv"},    {0xffe07c10, 0xba000400, flagm, "rmif"},
    {0xffffbc1f, 0x3a00080d, flagm, "setf"},     {0xffffffff, 0xd500403f, flagm2, "xaflag"},
    {0xffffffff, 0xd500405f, flagm2, "axflag"},  {0xffffffff, 0xd50330ff, sb, "sb"},
    {0xffffffc0, 0xd5031000, wfxt, "wfet/wfit"}, {0xff000010, 0x54000010, hbc, "bc"},
    {0xfffffc00, 0x1e7e0000, jscvt, "fjcvtzs"},
    {0xffbe7c00, 0x1e284000, frintts, "frint32/frint64"}, {0x9fbfec00, 0x0e21e800, frintts, "frint32/frint64"},
    {0xbf20fc00, 0x2e008400, rdm, "sqrdmlah"},   {0xbf20fc00, 0x2e008c00, rdm, "sqrdmlsh"},
    {0xff20fc00, 0x7e008400, rdm, "sqrdmlah"},   {0xff20fc00, 0x7e008c00, rdm, "sqrdmlsh"},
    {0xbf00f400, 0x2f00d000, rdm, "sqrdmlah"},   {0xbf00f400, 0x2f00f000, rdm, "sqrdmlsh"},
    {0xff00f400, 0x7f00d000, rdm, "sqrdmlah"},   {0xff00f400, 0x7f00f000, rdm, "sqrdmlsh"},
    {0xbf20fc00, 0x0e009400, dotprod, "sdot"},   {0xbf20fc00, 0x2e009400, dotprod, "udot"},
    {0xbf00f400, 0x0f00e000, dotprod, "sdot"},   {0xbf00f400, 0x2f00e000, dotprod, "udot"},
    {0xffe0fc00, 0x4e80a400, i8mm, "smmla"},     {0xffe0fc00, 0x6e80a400, i8mm, "ummla"},
    {0xffe0fc00, 0x4e80ac00, i8mm, "usmmla"},    {0xbfe0fc00, 0x0e809c00, i8mm, "usdot"},
    {0xbfc0f400, 0x0f80f000, i8mm, "usdot"},     {0xbfc0f400, 0x0f00f000, i8mm, "sudot"},
    {0xbfe0fc00, 0x2e40fc00, bf16, "bfdot"},     {0xbfe0fc00, 0x2ec0fc00, bf16, "bfmlal"},
    {0xbfc0f400, 0x0f40f000, bf16, "bfdot"},     {0xbfc0f400, 0x0fc0f000, bf16, "bfmlal"},
    {0xffe0fc00, 0x6e40ec00, bf16, "bfmmla"},    {0xfffffc00, 0x1e634000, bf16, "bfcvt"},
    {0xbffffc00, 0x0ea16800, bf16, "bfcvtn"},
    {0xbfe0e400, 0x2e40c400, fcma | fp16, "fcmla"}, {0xbfe0ec00, 0x2e40e400, fcma | fp16, "fcadd"},
    {0xbf20e400, 0x2e00c400, fcma, "fcmla"},     {0xbf20ec00, 0x2e00e400, fcma, "fcadd"},
    {0xbfc09400, 0x2f401000, fcma | fp16, "fcmla"},     {0xbfc09400, 0x2f801000, fcma, "fcmla"},
    {0xbf60fc00, 0x0e20ec00, fp16fml, "fmlal/fmlsl"}, {0xbf60fc00, 0x2e20cc00, fp16fml, "fmlal2/fmlsl2"},
    {0xbfc0b400, 0x0f800000, fp16fml, "fmlal/fmlsl"}, {0xbfc0b400, 0x2f808000, fp16fml, "fmlal2/fmlsl2"},
    // Every CPU converts from half precision.
    {0xffff7c00, 0x1ee24000, 0, "fcvt"},
    {0xffe0fc00, 0x1ee00800, fp16, "fmul"},      {0xffe0fc00, 0x1ee01800, fp16, "fdiv"},
    {0xffe0fc00, 0x1ee02800, fp16, "fadd"},      {0xffe0fc00, 0x1ee03800, fp16, "fsub"},
    {0x7fc00000, 0x1ec00000, fp16, "half-precision scalar"}, {0xffc00000, 0x1fc00000, fp16, "fmadd/fmsub"},
    {0x9f60c400, 0x0e400400, fp16, "half-precision vector"}, {0xdf60c400, 0x5e400400, fp16, "half-precision scalar"},
    {0x9f7e0c00, 0x0e780800, fp16, "half-precision vector"}, {0xdf7e0c00, 0x5e780800, fp16, "half-precision scalar"},
    {0xbf7fcc00, 0x0e30c800, fp16, "fmaxv/fminv"}, {0xff7fcc00, 0x5e30c800, fp16, "faddp/fmaxp/fminp"},
    {0xbfc0b400, 0x0f001000, fp16, "fmla/fmls"}, {0xffc0b400, 0x5f001000, fp16, "fmla/fmls"},
    {0x9fc0f400, 0x0f009000, fp16, "fmul"},      {0xdfc0f400, 0x5f009000, fp16, "fmul"},
    {0xbff8fc00, 0x0f00fc00, fp16, "fmov"},
    {0x9ff0fc00, 0x0f10e400, fp16, "scvtf/ucvtf"}, {0x9ff0fc00, 0x0f10fc00, fp16, "fcvtzs/fcvtzu"},
    {0xdff0fc00, 0x5f10e400, fp16, "scvtf/ucvtf"}, {0xdff0fc00, 0x5f10fc00, fp16, "fcvtzs/fcvtzu"},
    {0xffffec00, 0x4e284800, aes, "aese/aesd"},  {0xffffec00, 0x4e286800, aes, "aesmc/aesimc"},
    {0xbfe0fc00, 0x0ee0e000, aes, "pmull"},
    {0xffe08c00, 0x5e000000, sha2, "sha1/sha256"}, {0xffffcc00, 0x5e280800, sha2, "sha1/sha256"},
    {0xffc08000, 0xce000000, sha3, "eor3/bcax"}, {0xffe0f000, 0xce608000, sha3, "sha512/rax1"},
    {0xffe00000, 0xce800000, sha3, "xar"},       {0xfffffc00, 0xcec08000, sha3, "sha512su0"},
    {0xff000000, 0xce000000, sm4, "sm3/sm4"},
    // libgcc's unwinder, which is in many programs, asks for the vector length only in frames that use SVE,
    // and it and glibc save the ZA array only where SME is on.
    {0xffffffe0, 0x04e0e3e0, sve, "cntd", true}, {0xffdf9c10, 0xe1000000, sme, "ldr/str za", true},
    {0xffa0f800, 0x04205800, sme, "addsvl", true},
    {0xfffff800, 0x04bf5800, sme, "rdsvl"},      {0x9e000000, 0x80000000, sme, "SME instruction"},
    {0xff20f800, 0x44000000, sve, "sdot/udot"},  {0xffa0f800, 0x44a00000, sve, "sdot/udot"},
    {0xffe0fc00, 0x44807800, sve | i8mm, "usdot"}, {0xffe0f800, 0x44a01800, sve | i8mm, "usdot/sudot"},
    {0xff20fc00, 0x45009800, sve | i8mm, "smmla/ummla"},
    {0xfe000000, 0x44000000, sve2, "SVE2 instruction"}, {0xff20f800, 0x04203800, sve2, "eor3/bcax/bsl"},
    {0xff20fc00, 0x04203400, sve2, "xar"},       {0xff20e000, 0x04206000, sve2, "mul"},
    {0xff20e400, 0x25200000, sve2, "whilege/whilehi"}, {0xff20fc00, 0x25203000, sve2, "whilerw/whilewr"},
    {0xfe60c000, 0x84008000, sve2, "ldnt1"},     {0xfe60a000, 0xc4008000, sve2, "ldnt1"},
    {0xfe20e000, 0xe4002000, sve2, "stnt1"},     {0xff38e000, 0x64108000, sve2, "faddp/fmaxp/fminp"},
    {0xfff9e000, 0x6518a000, sve2, "flogb"},     {0xffffe000, 0x650aa000, sve2, "fcvtx"},
    {0xffe0d000, 0x64a04000, sve2, "fmlalb/fmlalt"}, {0xffe0d800, 0x64a08000, sve2, "fmlalb/fmlalt"},
    {0xfeffe000, 0x648aa000, sve | bf16, "bfcvt"}, {0xff3ce000, 0x6408a000, sve2, "fcvtlt/fcvtnt"},
    {0xff60c000, 0x64604000, sve | bf16, "bfdot/bfmlal"}, {0xff60f800, 0x64608000, sve | bf16, "bfdot/bfmlal"},
    {0xffe0fc00, 0x6460e400, sve | bf16, "bfmmla"}, {0xff20f800, 0x04207000, sve2, "sqdmulh"},
    {0xff20f800, 0x05202800, sve2, "tbl/tbx"},   {0xffe0e000, 0x05600000, sve2, "ext"},
    {0xff3fe000, 0x052d8000, sve2, "splice"},    {0xff3ee000, 0x04068000, sve2, "sqshl/uqshl"},
    {0xff3ce000, 0x040c8000, sve2, "srshr/urshr/sqshlu"},
    {0xff3efc10, 0x2518e000, sve, "ptrue"},      {0xff20e400, 0x25200400, sve, "whilelo/whilelt"},
    {0xff30fc00, 0x0420e000, sve, "cntb/cnth/cntw/cntd"}, {0x9e000000, 0x84000000, sve, "SVE load or store"},
    {0x1e000000, 0x04000000, sve, "SVE instruction"},
};
// clang-format on

const Pattern* classify(std::uint32_t word) {
  static const PatternIndex index(patterns);
  return index.find(word);
}

// The helpers of libgcc and compiler-rt load a flag into w16, and skip the instruction if it is 0.
bool is_outline_atomic(const Code& code, std::uint64_t pc) {
  const auto skip = code.number(pc - 4, 4);
  return (skip & 0xff80001f) == 0x34000010 && (skip >> 5 & 0x7ffff) > 1 &&
         (code.number(pc - 8, 4) & 0xffc0001f) == 0x39400010;
}

class Aarch64Decoder : public Decoder {
 public:
  Step decode(const Code& code, std::uint64_t pc, Trail& trail) override {
    if (pc % 4 != 0 || !code.holds(pc, 4)) return {4, Flow::invalid};
    const auto word = code.number(pc, 4);
    Step step{4};
    if (const auto* pattern = classify(word)) {
      step.needs = pattern->needs;
      step.guarded = pattern->guarded || (step.needs == lse && is_outline_atomic(code, pc));
    } else if (const auto group = word >> 25 & 0xf; group < 4) {
      return {4, Flow::invalid};
    }
    step.probes = (word & 0xfffff800) == 0xd5380000;  // mrs of an ID register
    if ((word & 0x1c000000) == 0x14000000) {
      follow_branch(word, pc, trail, step);
    } else {
      follow_address(code, word, pc, trail);
    }
    return step;
  }

  std::string name(const Code& code, std::uint64_t pc) const override {
    const auto* pattern = classify(code.number(pc, 4));
    return pattern != nullptr ? pattern->name : "";
  }

  unsigned padding(const Code& code, std::uint64_t address) const override {
    if (address % 4 != 0) return 4 - address % 4;
    const auto word = code.number(address, 4);
    return word == 0 || word == 0xd503201f ? 4 : 0;
  }

  void translate(const Code& code, std::uint64_t pc, Operations& out) override {
    translate_aarch64(code.number(pc, 4), pc, out);
  }

 private:
  static void follow_branch(std::uint32_t word, std::uint64_t pc, Trail& trail, Step& step) {
    if ((word & 0x7c000000) == 0x14000000) {
      const auto target = pc + sign_extend(word, 26) * 4;
      const bool links = word >> 31 != 0;
      // An object's branches point at themselves until they are linked.
      if (target != pc) links ? trail.call(target) : trail.jump(target);
      step.flow = links ? Flow::call : Flow::stop;
      step.evidence = 2;
    } else if ((word & 0x7e000000) == 0x34000000 || word >> 24 == 0x54) {  // cbz, b.cond
      trail.jump(pc + sign_extend(word >> 5, 19) * 4);
    } else if ((word & 0x7e000000) == 0x36000000) {  // tbz
      trail.jump(pc + sign_extend(word >> 5, 14) * 4);
    } else if ((word & 0xfe9ff000) == 0xd61f0000) {  // br, blr, ret
      step.flow = (word >> 21 & 3) == 1 ? Flow::call : Flow::stop;
      step.is_indirect = (word >> 21 & 3) == 0;
      step.evidence = 2;
    } else if ((word & 0xffe0001f) == 0xd4200000) {  // brk
      step.flow = Flow::stop;
    } else if (word >> 22 != 0x354 && (word & 0xffe0001c) != 0xd4000000) {  // neither system nor svc
      step.evidence = -1;
    }
  }

  void follow_address(const Code& code, std::uint32_t word, std::uint64_t pc, Trail& trail) {
    const auto page = pages_[word >> 5 & 31];
    if ((word & 0x1f000000) == 0x10000000) {
      const auto offset = sign_extend((word >> 5 & 0x7ffff) << 2 | (word >> 29 & 3), 21);
      if (word >> 31 != 0) {  // adrp
        pages_[word & 31] = (pc & ~std::uint64_t{0xfff}) + (offset << 12);
      } else if (offset <= 32 && (code.number(pc + offset - 4, 4) & 0xfffffc1f) == 0xd61f0000) {
        trail.jump(pc + offset);  // the first case of a switch
      } else {
        trail.pointer(pc + offset);
      }
    } else if ((word & 0x3b000000) == 0x18000000 && word >> 30 != 3) {  // ldr of a literal
      const auto size = (word & 0x04000000) != 0 ? 4U << (word >> 30) : word >> 30 == 1 ? 8 : 4;
      trail.data(pc + sign_extend(word >> 5, 19) * 4, size);
    } else if (page &&
               ((word & 0xffc00000) == 0x91000000 || (word & 0xffc00000) == 0xf9400000)) {  // add, ldr
      trail.pointer(*page + (word >> 10 & 0xfff) * (word >> 24 == 0x91 ? 1 : 8));
      pages_[word & 31].reset();
    } else if (page && (word & 0x3f800000) == 0x39000000) {  // ldr, str
      const auto address = *page + ((word >> 10 & 0xfff) << (word >> 30));
      (word & 0x00400000) != 0 ? trail.data(address, 0) : trail.store(address);
    } else if ((word & 0x1c000000) == 0x10000000 || (word & 0x0e000000) == 0x0a000000) {
      pages_[word & 31].reset();  // arithmetic overwrites it
    }
  }

  std::optional<std::uint64_t> pages_[32];
};

}  // namespace
}  // namespace a64

std::unique_ptr<Decoder> aarch64_decoder(const Addressing&) {
  return std::make_unique<a64::Aarch64Decoder>();
}

}  // namespace rootsmith::cpu
