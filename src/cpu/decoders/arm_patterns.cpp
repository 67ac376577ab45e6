#include "cpu/decoders/arm_patterns.hpp"

namespace rootsmith::cpu::arm {
namespace {

// clang-format off
constexpr Pattern conditional_patterns[]{
    {0x0f800df0, 0x01800c90, v8, "lda/stl"},      {0x0f900df0, 0x01000040, crc, "crc32"},
    {0x0ff000f0, 0x01000070, v8, "hlt"},
    {0x0ff00ff0, 0x01900f90, v6, "ldrex"},        {0x0ff00ff0, 0x01800f90, v6, "strex"},
    {0x0f900ff0, 0x01900f90, v6k, "ldrexb/ldrexh/ldrexd"}, {0x0f900ff0, 0x01800f90, v6k, "strexb/strexh/strexd"},
    {0x0ff000f0, 0x00400090, v6, "umaal"},        {0x0ff000f0, 0x00600090, thumb2, "mls"},
    {0x0ff00000, 0x03000000, thumb2, "movw"},     {0x0ff00000, 0x03400000, thumb2, "movt"},
    {0x0fff0ff0, 0x06ff0f30, thumb2, "rbit"},     {0x0fe00070, 0x07c00010, thumb2, "bfi/bfc"},
    {0x0fe00070, 0x07a00050, thumb2, "sbfx"},     {0x0fe00070, 0x07e00050, thumb2, "ubfx"},
    {0x0f2000f0, 0x002000b0, thumb2, "ldrht/strht"}, {0x0f3000d0, 0x003000d0, thumb2, "ldrsbt/ldrsht"},
    {0x0ff000f0, 0x07100010, idiv, "sdiv"},       {0x0ff000f0, 0x07300010, idiv, "udiv"},
    {0x0ff000f0, 0x07f000f0, 0, "udf"},           {0x0fbf0f70, 0x06bf0f30, v6, "rev"},
    {0x0f8000f0, 0x06800070, v6, "sxt/uxt"},      {0x0e000010, 0x06000010, v6, "media instruction"},
    // libgcc's unwinder, which is in many programs, moves d16 to d31 only for frames that saved them.
    {0x0fefffff, 0x0cc00b20, vfpv2, "vldm/vstm", true},
    // With no FPU, that goes for d0 to d15 too.
    {0x0feffffe, 0x0c800b20, vfpv2, "vldm/vstm", true},
    // A soft-float glibc saves d8 to d15 in setjmp, and reads the rounding mode, only where HWCAP has an FPU.
    {0x0fe0ffff, 0x0ca08b10, vfpv2, "vldm/vstm", true}, {0x0fff0fff, 0x0ef10a10, vfpv2, "vmrs", true},
    {0x0fb00e10, 0x0ea00a00, vfpv4, "vfma/vfms"}, {0x0fb00e10, 0x0e900a00, vfpv4, "vfnma/vfnms"},
    {0x0fb00e50, 0x0eb00a00, vfpv3, "vmov of a constant"}, {0x0fba0e50, 0x0eba0a40, vfpv3, "vcvt of fixed point"},
    {0x0fbe0f50, 0x0eb20a40, fp16, "vcvtb/vcvtt"}, {0x0fbe0f50, 0x0eb20b40, fpv8, "vcvtb/vcvtt"},
    {0x0fbf0e50, 0x0eb60a40, fpv8, "vrint"},      {0x0fbf0ed0, 0x0eb70a40, fpv8, "vrintx"},
    {0x0f900f50, 0x0e800b10, neon, "vdup"},       {0x0f400f10, 0x0e400b10, neon, "vmov.8"},
    {0x0f000f30, 0x0e000b30, neon, "vmov.16"},
    {0x0fb00e10, 0x0e000a00, vfpv2, "vmla/vmls"}, {0x0fb00e10, 0x0e200a00, vfpv2, "vmul"},
    {0x0fb00e10, 0x0e300a00, vfpv2, "vadd/vsub"}, {0x0fb00e10, 0x0e800a00, vfpv2, "vdiv"},
    {0x0f300e00, 0x0d100a00, vfpv2, "vldr"},      {0x0f300e00, 0x0d000a00, vfpv2, "vstr"},
    {0x0fe00e00, 0x0c400a00, vfpv2, "vmov"},      {0x0e000e00, 0x0c000a00, vfpv2, "vldm/vstm"},
    {0x0f000e00, 0x0e000a00, vfpv2, "VFP instruction"},
};

constexpr Pattern unconditional_patterns[]{
    {0xffffffff, 0xf57ff01f, v6k, "clrex"},       {0xfffffff0, 0xf57ff040, v7, "dsb"},
    {0xfffffff0, 0xf57ff050, v7, "dmb"},          {0xfffffff0, 0xf57ff060, v7, "isb"},
    {0xfd70f000, 0xf450f000, v7, "pli"},          {0xfd70f000, 0xf510f000, mp, "pldw"},
    {0xfd70f000, 0xf550f000, 0, "pld"},           {0xfffffdff, 0xf1010000, v6, "setend"},
    {0xffbf0f10, 0xf3b00300, crypto, "aes"},      {0xfe800f10, 0xf2000c00, crypto, "sha1/sha256"},
    {0xffbf0fd0, 0xf3b902c0, crypto, "sha1h"},    {0xffbf0f90, 0xf3ba0380, crypto, "sha1su1/sha256su0"},
    {0xffb00f50, 0xf2a00e00, crypto, "vmull.p64"},
    {0xff800f10, 0xf3000f10, neon | fpv8, "vmaxnm/vminnm"}, {0xffbf0c10, 0xf3ba0400, neon | fpv8, "vrint"},
    {0xffbf0c10, 0xf3bb0000, neon | fpv8, "vcvt with rounding"},
    {0xff800f10, 0xf2000c10, neon | vfpv4, "vfma/vfms"}, {0xffbf0ed0, 0xf3b60600, neon | fp16, "vcvt.f16"},
    {0xfe800f10, 0xf2000800, neon, "vadd/vsub"},  {0xff800f10, 0xf2000d00, neon, "vadd/vsub"},
    {0xfe800f10, 0xf2000110, neon, "vand/vorr/veor"}, {0xfeb80090, 0xf2800010, neon, "vmov of a constant"},
    {0xfe000000, 0xf2000000, neon, "NEON arithmetic"},
    {0xff300000, 0xf4200000, neon, "vld1/vld2/vld3/vld4"}, {0xff300000, 0xf4000000, neon, "vst1/vst2/vst3/vst4"},
    {0xff000e10, 0xfe000a00, fpv8, "vsel/vmaxnm/vrint/vcvt"},
};

// Besides Thumb-2 itself.
constexpr Pattern wide_patterns[]{
    {0xfff000f0, 0xfb9000f0, idiv, "sdiv"},       {0xfff000f0, 0xfbb000f0, idiv, "udiv"},
    {0xfffffff0, 0xf3bf8f40, v7, "dsb"},          {0xfffffff0, 0xf3bf8f50, v7, "dmb"},
    {0xfffffff0, 0xf3bf8f60, v7, "isb"},          {0xffffffff, 0xf3bf8f2f, v7, "clrex"},
    {0xffe000c0, 0xe8c00040, v7, "ldrexb/ldrexh/ldrexd"}, {0xffe00080, 0xe8c00080, v8, "lda/stl"},
    {0xffe0f0c0, 0xfac0f080, crc, "crc32"},       {0xff70f000, 0xf910f000, v7, "pli"},
    {0xff7ff000, 0xf83ff000, 0, "pld"},           {0xff70f000, 0xf830f000, mp, "pldw"},
    {0xfbf08000, 0xf2400000, 0, "movw"},          {0xfbf08000, 0xf2c00000, 0, "movt"},
    {0xffff0000, 0xe92d0000, 0, "push.w"},        {0x00000000, 0x00000000, 0, "32-bit Thumb instruction"},
};
// clang-format on

// Whether a VFP instruction names one of d16 to d31.
bool uses_upper_registers(std::uint32_t word) {
  const bool d = (word >> 22 & 1) != 0, n = (word >> 7 & 1) != 0, m = (word >> 5 & 1) != 0;
  const bool is_double = (word & 0x100) != 0;
  if ((word & 0x0fbf0ed0) == 0x0eb70ac0) return is_double ? m : d;  // between single and double
  if (!is_double) return false;
  if ((word & 0x0fe00000) == 0x0c400000) return m;  // to or from two core registers
  if ((word & 0x0f200000) == 0x0d000000) return d;  // vldr, vstr
  if ((word & 0x0e000000) == 0x0c000000) return d || (word >> 12 & 15) + (word & 0xff) / 2 > 16;
  if ((word & 0x10) != 0) return n;  // to or from one core register
  if ((word & 0x00b00000) != 0x00b00000) return d || n || m;
  const auto operation = word >> 16 & 15;
  if ((word & 0x40) == 0 || operation == 2 || operation == 8 || (operation & 10) == 10) return d;
  return operation == 3 || operation >= 12 ? m : d || m;
}

}  // namespace

Pattern classify_arm(std::uint32_t word) {
  static const PatternIndex conditional(conditional_patterns);
  static const PatternIndex unconditional(unconditional_patterns);
  const auto* found = (word >> 28 == 15 ? unconditional : conditional).find(word);
  if (found == nullptr) return {};
  auto pattern = *found;
  const bool is_vfp = word >> 28 != 15 && (word & 0x0c000e00) == 0x0c000a00 && pattern.needs != neon;
  if (is_vfp && uses_upper_registers(word)) pattern.needs |= d32;
  return pattern;
}

Pattern classify_narrow_thumb(std::uint32_t half) {
  if ((half & 0xf500) == 0xb100) return {.needs = thumb2, .name = "cbz/cbnz"};
  if (half >> 8 == 0xbf) return {.needs = thumb2, .name = (half & 15) != 0 ? "it" : "nop"};
  if (half >> 8 == 0xb2) return {.needs = v6, .name = "sxt/uxt"};
  if (half >> 8 == 0xba) return {.needs = v6, .name = "rev"};
  return {};
}

Pattern classify_wide_thumb(std::uint32_t word) {
  static const PatternIndex wide(wide_patterns);
  if ((word & 0xf800e800) == 0xf000e800) return {.name = "bl"};  // as near as Thumb-1 reaches
  // VFP and NEON are encoded nearly as in ARM state.
  auto pattern = (word & 0xef000000) == 0xef000000
                     ? classify_arm(0xf2000000 | (word >> 4 & 0x01000000) | (word & 0xffffff))
                 : (word & 0xff100000) == 0xf9000000 ? classify_arm(0xf4000000 | (word & 0xffffff))
                 : (word & 0xec000000) == 0xec000000 ? classify_arm(word)
                                                     : Pattern{};
  if (pattern.name == nullptr) pattern = *wide.find(word);
  pattern.needs |= thumb2;
  return pattern;
}

}  // namespace rootsmith::cpu::arm
