#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "cpu/operations.hpp"
#include "target/target.hpp"

namespace rootsmith::cpu {

// A set of one architecture's features.
using Features = std::uint64_t;

constexpr Features bit(unsigned index) { return Features{1} << index; }

// Each list is in the order of its names in features.cpp.
// clang-format off
namespace arm {
inline constexpr Features v6 = bit(0), v6k = bit(1), thumb2 = bit(2), v7 = bit(3), mp = bit(4), idiv = bit(5),
    v8 = bit(6), crc = bit(7), vfpv2 = bit(8), vfpv3 = bit(9), d32 = bit(10), fp16 = bit(11), vfpv4 = bit(12),
    neon = bit(13), fpv8 = bit(14), crypto = bit(15);
}
namespace a64 {
inline constexpr Features lse = bit(0), rdm = bit(1), crc = bit(2), lor = bit(3), pauth = bit(4), rcpc = bit(5),
    jscvt = bit(6), fcma = bit(7), dotprod = bit(8), flagm = bit(9), rcpc2 = bit(10), frintts = bit(11),
    flagm2 = bit(12), sb = bit(13), bf16 = bit(14), i8mm = bit(15), wfxt = bit(16), mops = bit(17),
    hbc = bit(18), cssc = bit(19), fp16 = bit(20), fp16fml = bit(21), sve = bit(22), sve2 = bit(23),
    sme = bit(24), aes = bit(25), sha2 = bit(26), sha3 = bit(27), sm4 = bit(28), memtag = bit(29),
    ls64 = bit(30), lse128 = bit(31), rcpc3 = bit(32);
}
namespace x86 {
inline constexpr Features sse3 = bit(0), ssse3 = bit(1), sse41 = bit(2), sse42 = bit(3), popcnt = bit(4),
    cx16 = bit(5), sahf = bit(6), avx = bit(7), avx2 = bit(8), bmi = bit(9), bmi2 = bit(10), f16c = bit(11),
    fma = bit(12), lzcnt = bit(13), movbe = bit(14), xsave = bit(15), avx512 = bit(16), aes = bit(17),
    pclmul = bit(18), sha = bit(19), adx = bit(20), rdrnd = bit(21), rdseed = bit(22), gfni = bit(23),
    vaes = bit(24), vpclmul = bit(25), avxvnni = bit(26), vbmi = bit(27), vbmi2 = bit(28), ifma = bit(29),
    vnni = bit(30), bitalg = bit(31), vpopcnt = bit(32), bf16 = bit(33), fp16 = bit(34), amx = bit(35),
    sse4a = bit(36), fma4 = bit(37), xop = bit(38), amd3dnow = bit(39), rtm = bit(40), pku = bit(41),
    shstk = bit(42), padlock = bit(43), mmx = bit(44), sse = bit(45), sse2 = bit(46), fsgsbase = bit(47),
    clflushopt = bit(48), clwb = bit(49), movdir = bit(50), serialize = bit(51), waitpkg = bit(52), rdpid = bit(53),
    tbm = bit(54), keylocker = bit(55), vp2intersect = bit(56), xeon_phi = bit(57), bw = bit(58), dq = bit(59),
    vl = bit(60);
}
namespace s390 {
inline constexpr Features zec12 = bit(0), z13 = bit(1), z14 = bit(2), z15 = bit(3), z16 = bit(4);
}
namespace ppc {
inline constexpr Features power5 = bit(0), altivec = bit(1), power6 = bit(2), power7 = bit(3), power8 = bit(4),
    power9 = bit(5), power10 = bit(6);
}
namespace riscv {
inline constexpr Features zba = bit(0), zbb = bit(1), zbs = bit(2), zfhmin = bit(3), zicbo = bit(4), vector = bit(5),
    zicond = bit(6), zcb = bit(7), zfa = bit(8), zawrs = bit(9), zbc = bit(10), zfh = bit(11), zk = bit(12),
    zvk = bit(13), zacas = bit(14), zabha = bit(15), vendor = bit(16);
}
namespace loong {
inline constexpr Features lsx = bit(0), lasx = bit(1), frecipe = bit(2), lam_bh = bit(3), lamcas = bit(4), scq = bit(5),
    llacq = bit(6);
}
// clang-format on

// A name that --cpu takes.
struct Level {
  std::string_view name;
  Features features;
};

class Decoder;
struct Addressing;

struct Family {
  // By bit.
  std::span<const std::string_view> names;
  // Lowest first.
  std::span<const Level> levels;
  std::span<const Level> fpus;
  // The suffixes that are not just one feature's name.
  std::span<const Level> suffixes;
  std::unique_ptr<Decoder> (*make_decoder)(const Addressing&);
  // The size of the shortest instruction, and what compilers align functions to.
  unsigned unit;
  unsigned alignment;
  Convention convention;
  // Before a level's name, for the compiler.
  std::string_view option = "-march=";

  std::string_view name_of(Features one) const;
  // "armv8.1-a or +lse"
  std::string providers_of(Features one) const;
};

// Null for a machine whose instructions are not checked.
const Family* family_of(std::uint16_t elf_machine);
const Family* family_of(const target::Architecture& architecture);

// All that a CPU, such as "armv8.2-a+fp16", and its FPU have. Throws UsageError.
Features features_of(const Family& family, const std::string& cpu, const std::string& fpu);

}  // namespace rootsmith::cpu
