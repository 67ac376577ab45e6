#include <algorithm>
#include <optional>

#include "cpu/decoders/named_opcodes.hpp"
#include "elf/bytes.hpp"

namespace rootsmith::cpu {
namespace ppc {
namespace {

constexpr std::uint32_t primary(std::uint32_t opcode) { return opcode << 26; }
constexpr std::uint32_t with_low(std::uint32_t mask) { return 0xfc000000 | mask; }

// All that a POWER4 lacks, the newest first. mffsl and its like are not here, as older ones run them as mffs.
// clang-format off
constexpr NamedOpcodes opcodes[]{
    {with_low(0), primary(1), power10, "prefixed_instruction=0"},
    {with_low(0xe), primary(6), power10, "lxvp/stxvp=0"},
    {with_low(0x3e), primary(4), power10, "mtvsrbmi=14"},
    {with_low(0x38), primary(4), power10, "vextdu=18"},
    {with_low(0x3f), primary(4), power10, "vmsumcud=17"},
    {with_low(0x3ff), primary(4), power10, "vstri=d vcmpequq=1c7 vcmpgtuq=287 vcmpgtsq=387"},
    {with_low(0x43f), primary(4), power10, "vsldbi/vsrdbi=16 vins=f vdiv=b"},
    {with_low(0x63f), primary(4), power10, "vmod=60b"},
    {with_low(0x1f07ff), primary(4), power10, "vextsd2q=1b0602"},
    {with_low(0x7ff), primary(4), power10, "vrlq=5 vrlqmi=45 vmuloud=c8 vcmpuq=101 vslq=105 vcmpsq=141 vrlqnm=145 "
        "vclrlb=18d vmulosd=1c8 vmulld=1c9 vclrrb=1cd vsrq=205 vmulhuw=289 vmuleud=2c8 vmulhud=2c9 vsraq=305 "
        "vmulhsw=389 vmulesd=3c8 vmulhsd=3c9 vgnb=4cc vcfuged=54d vpextd=58d vpdepd=5cd vexpand/vextract=642 "
        "vclzdm=784 vctzdm=7c4"},
    {with_low(0x63e), primary(31), power10, "lxvr/stxvr=1a"},
    {with_low(0x7fe), primary(31), power10, "lxvpx=29a stxvpx=39a cntlzdm=76 brw=136 pdepd=138 xxmfacc/xxmtacc=162 "
        "brd=176 pextd=178 brh=1b6 cfuged=1b8 setbc=300 setbcr=340 setnbc=380 setnbcr=3c0 cnttzdm=476"},
    {with_low(0x6fe), primary(59), power7, "fcfids/fcfidus=69c"},
    {with_low(0x31), primary(59), power10, "matrix_instruction=10"},
    {with_low(0x7bc), primary(60), power10, "xxgenpcv=728"},
    {with_low(0x1f07fc), primary(60), power10, "xvtlsbb=2076c xvcvbf16spn=10076c xvcvspbf16=11076c lxvkq=1f02d0"},
    {with_low(0x7fe), primary(63), power10, "xscmpeqqp=88 xscmpgeqp=188 xscmpgtqp=1c8 xsmaxcqp=548 xsmincqp=5c8 dcffixqq=7c4"},
    {with_low(0x1707fe), primary(63), power10, "xscvqpuqz/xscvqpsqz=688 xscvuqqp/xscvsqqp=30688"},

    // It works only where the kernel has said that it does.
    {with_low(3), primary(17), power9, "scv=1", true},
    {with_low(0x3f), primary(4), power9, "vmsumudm=23 maddhd=30 maddhdu=31 maddld=33 vpermr=3b"},
    {with_low(0x3ff), primary(4), power9, "vcmpneb=7 vcmpneh=47 vcmpnew=87 vcmpnezb=107 vcmpnezh=147 vcmpnezw=187"},
    {with_low(0x5ff), primary(4), power9, "bcds=4c1 bcdus=481 bcdtrunc=501 bcdutrunc=541 decimal_conversion=581 bcdsr=5c1"},
    {with_low(0x23f), primary(4), power9, "vextract/vinsert=20d"},
    {with_low(0x7ff), primary(4), power9, "vmul10cuq=1 vmul10ecuq=41 vrlwmi=85 vrldmi=c5 vrlwnm=185 vrldnm=1c5 "
        "vmul10uq=201 vmul10euq=241 bcdcpsgn=341 vbpermd=5cc vneg/vexts/vctz=602 vsrv=704 vslv=744"},
    {with_low(0x3e), primary(19), power9, "addpcis=4"},
    {with_low(0x1fe), primary(31), power9, "addex=154"},
    {with_low(0x7fc), primary(31), power9, "extswsli=6f4"},
    {with_low(0x7fe), primary(31), power9, "lxvx=218 lxvl=21a lxvll=25a mfvsrld=266 lxvwsx=2d8 stxvx=318 stxvl=31a "
        "mtvsrws=326 stxvll=35a mtvsrdd=366 cnttzw=434 cnttzd=474 lxsibzx=61a lxvh8x=658 lxsihzx=65a lxvb16x=6d8 "
        "stxsibx=71a stxvh8x=758 stxsihx=75a stxvb16x=7d8 setb=100 cmprb=180 cmpeqb=1c0 modud=212 moduw=216 mcrxrx=480 "
        "lwat=48c ldat=4cc stwat=58c stdat=5cc darn=5e6 modsd=612 modsw=616 copy=60c cpabort=68c paste=70c"},
    {with_low(2), primary(57), power9, "lxsd/lxssp=2"},
    {with_low(0x7fe), primary(59), power9, "dtstsfi=546"},
    {with_low(0x6b8), primary(60), power9, "xvtstdc=6a8"},
    {with_low(0x7f8), primary(60), power9, "xscmpeqdp=18 xscmpgtdp=58 xscmpgedp=98 xxperm=d0 xxpermr=1d0 xscmpexpdp=1d8 "
        "xsmaxcdp=400 xsmincdp=440 xsmaxjdp=480 xsminjdp=4c0 xviexpsp=6c0 xviexpdp=7c0"},
    {with_low(0x7fc), primary(60), power9, "xxextractuw=294 xxspltib=2d0 xxinsertw=2d4 xststdcsp=4a8 xsxexpdp/xscvhpdp=56c "
        "xststdcdp=5a8 xsiexpdp=72c xxbr/xvxexp=76c"},
    {with_low(2), primary(61), power9, "stxsd/stxssp=2"},
    {with_low(7), primary(61), power9, "lxv=1 stxv=5"},
    {with_low(0x1be), primary(63), power9, "xsrqpi/xsrqpxp=a"},
    {with_low(0x3e), primary(63), power9, "instruction_on_128-bit_floats=8"},
    {with_low(0x7fe), primary(63), power9, "dtstsfiq=546"},

    {with_low(0x3f), primary(4), power8, "vpermxor=2d"},
    {with_low(0x3c), primary(4), power8, "vaddeuqm/vsubeuqm=3c"},
    {with_low(0x3ff), primary(4), power8, "vcmpequd=c7 vcmpgtud=2c7 vcmpgtsd=3c7"},
    {with_low(0x5bf), primary(4), power8, "bcdadd/bcdsub=401"},
    {with_low(0x73e), primary(4), power8, "vclz/vpopcnt=702"},
    {with_low(0x73f), primary(4), power8, "vpmsum=408 vabsdu=403"},
    {with_low(0x7ff), primary(4), power8, "vmulouw=88 vmuluwm=89 vaddudm=c0 vmaxud=c2 vrld=c4 vadduqm=100 vaddcuq=140 "
        "vmulosw=188 vmaxsd=1c2 vmuleuw=288 vminud=2c2 vmulesw=388 vminsd=3c2 vsrad=3c4 vpkudum=44e vsubudm=4c0 "
        "vpkudus=4ce vsubuqm=500 vcipher=508 vcipherlast=509 vgbbd=50c vsubcuq=540 vorc=544 vncipher=548 "
        "vncipherlast=549 vbpermq=54c vpksdus=54e vnand=584 vsld=5c4 vsbox=5c8 vpksdss=5ce vupkhsw=64e vshasigmaw=682 "
        "veqv=684 vmrgow=68c vshasigmad=6c2 vsrd=6c4 vupklsw=6ce vmrgew=78c"},
    {with_low(0x7fe), primary(19), power8, "bctar=460"},
    {with_low(0x7fe), primary(31), power8, "lxsiwzx=18 mfvsrd=66 lbarx=68 lxsiwax=98 mfvsrwz=e6 lharx=e8 stxsiwx=118 "
        "mtvsrd=166 stqcx=16c mtvsrwa=1a6 mtvsrwz=1e6 lqarx=228 mfbhrbe=25c clrbhrb=35c lxsspx=418 stxsspx=518 stbcx=56c "
        "sthcx=5ac"},
    // Transactions too work only where the kernel has said so.
    {with_low(0x7fe), primary(31), power8, "tbegin=51c tend=55c tcheck=59c tsr=5dc tabortwc=61c tabortdc=65c tabortwci=69c "
        "tabortdci=6dc tabort=71c", true},
    {with_low(0x730), primary(60), power8, "arithmetic_on_single_floats=0"},
    {with_low(0x738), primary(60), power8, "xsnmaddasp/xsnmsubasp=408"},
    {with_low(0x7f8), primary(60), power8, "xsrsqrtesp/xssqrtsp=28 xsresp=68 xxlorc=550 xxlnand=590 xxleqv=5d0"},
    {with_low(0x7fc), primary(60), power8, "xscvdpspn=42c xsrsp=464 xscvuxdsp=4a0 xscvsxdsp=4e0 xscvspdpn=52c"},
    {with_low(0x7fe), primary(63), power8, "fmrgow=68c fmrgew=78c"},

    {with_low(0), primary(60), power7, "VSX_instruction=0"},
    {with_low(0x3e), primary(31), power7, "isel=1e"},
    {with_low(0x3ba), primary(31), power7, "extended_division=312"},
    {with_low(0x7fe), primary(31), power7, "bpermd=1f8 lxvdsx=298 popcntw=2f4 popcntd=3f4 ldbrx=428 lxsdx=498 stdbrx=528 "
        "stxsdx=598 lxvw4x=618 lxvd2x=698 lfiwzx=6ee stxvw4x=718 stxvd2x=798"},
    {with_low(0x7fe), primary(59), power7, "dcffix=644"},
    {with_low(0x7fe), primary(63), power7, "ftdiv=100 fctiwu=11c fctiwuz=11e ftsqrt=140 fctidu=75c fctiduz=75e fcfidu=79c"},

    {with_low(0), primary(4), altivec, "AltiVec_instruction=0"},
    {with_low(0x7fe), primary(31), altivec, "lvsl=c lvebx=e lvsr=4c lvehx=4e lvewx=8e lvx=ce stvebx=10e stvehx=14e "
        "stvewx=18e stvx=1ce dst=2ac lvxl=2ce dstst=2ec stvxl=3ce dss=66c"},
    {with_low(0x7fe), primary(31), power6, "addg6s=94 prtyw=134 prtyd=174 cdtbcd=234 cbcdtd=274 cmpb=3f8 lfiwax=6ae"},
    {with_low(0x3c), primary(59), power6, "decimal_floating_point=4"},
    {with_low(0x3c), primary(63), power6, "decimal_floating_point=4"},
    {with_low(0x7fe), primary(63), power6, "fcpsgn=10"},

    {with_low(0x7fe), primary(31), power5, "popcntb=f4"},
    {with_low(0x3e), primary(59), power5, "frsqrtes=34"},
    {with_low(0x3e), primary(63), power5, "fre=30"},
    {with_low(0x73e), primary(63), power5, "frin/friz/frip/frim=310"},
};
// clang-format on

const Pattern* classify_ppc(std::uint32_t word) {
  static const OpcodeTable table(opcodes);
  return table.find(word);
}

constexpr unsigned toc_register = 2, thread_register = 13;

// `ld`, `std` and `lwa` keep two bits of their offset for the opcode.
std::uint64_t displacement(std::uint32_t word) {
  return sign_extend(word >> 26 >= 58 ? word & 0xfffc : word, 16);
}

// The bytes that a load or a store of a general register moves, or 0.
unsigned width_of(std::uint32_t word) {
  const auto opcode = word >> 26;
  if (opcode == 58 || opcode == 62) return (word & 2) != 0 ? 4 : 8;
  return opcode < 32 || opcode > 45 ? 0 : opcode >= 40 ? 2 : (opcode & 2) != 0 ? 1 : 4;
}

bool is_store(std::uint32_t word) { return word >> 26 == 62 || word >> 28 == 9 || word >> 27 == 22; }

// Of a bit of the condition register being set, or clear.
Condition condition_of(unsigned index, bool is_set) {
  using enum Condition;
  constexpr Condition if_set[]{negative, greater, zero, other},
      if_clear[]{nonnegative, not_greater, nonzero, other};
  return (is_set ? if_set : if_clear)[index % 4];
}

void translate_extended(std::uint32_t word, Operations& out) {
  const unsigned first = word >> 21 & 31, second = word >> 16 & 31, third = word >> 11 & 31,
                 opcode = word >> 1 & 1023;
  const auto is_one_of = [&](std::initializer_list<unsigned> all) {
    return std::ranges::count(all, opcode) > 0;
  };
  if (opcode % 32 == 15) {  // isel
    out.copy(scratch, flags);
    out.copy(flags, flags + (word >> 8 & 7));
    out.choose(first, condition_of(word >> 6, true), second != 0 ? second : always_zero, third);
    return out.copy(flags, scratch);
  }
  if (is_one_of({0, 32})) return out.compare(flags + first / 4, second, third, 4 << first % 2, opcode == 32);
  if ((opcode == 444 && first == third) || opcode == 986) {  // mr, extsw
    out.copy(second, first);
  } else if (is_one_of({28, 316, 444})) {
    using enum Operation::Kind;
    out.logic(opcode == 28 ? bit_and : opcode == 316 ? bit_xor : bit_or, second, first, third);
  } else if (opcode == 124 && first == third) {  // not
    out.logic_with(Operation::Kind::bit_xor, second, first, low_bits(64));
  } else if (is_one_of({24, 27, 60, 124, 284, 476, 536, 539, 792, 794})) {
    out.mix(second, first, third);
  } else if (is_one_of({26, 58, 824, 826, 827, 922, 954})) {
    out.mix(second, first);
  } else {
    // Arithmetic, mfcr and mfspr, and the indexed loads.
    if (opcode == 266) out.sum(first, second, third);
    if (is_one_of({8, 40, 104, 136, 138})) out.mix(first, second, opcode == 104 ? always_zero : third);
    if (is_one_of({19, 21, 23, 87, 279, 339, 341, 343})) out.forget(first);
    return (word & 1) != 0 ? out.forget(flags) : void();
  }
  if ((word & 1) != 0) out.copy(flags, second);
}

// Rotations with a mask, and logic with a constant. POWER counts bits from the highest.
void translate_bits(std::uint32_t word, Operations& out) {
  using enum Operation::Kind;
  const unsigned opcode = word >> 26, source = word >> 21 & 31, target = word >> 16 & 31;
  if (opcode >= 24 && opcode <= 29) {
    out.logic_with(opcode < 26   ? bit_or
                   : opcode < 28 ? bit_xor
                                 : bit_and,
                   target, source, std::uint64_t{word & 0xffff} << (opcode % 2 * 16));
  } else if (opcode == 21) {  // rlwinm
    const auto from_first = low_bits(32 - (word >> 6 & 31)), after_last = low_bits(31 - (word >> 1 & 31));
    out.rotate(target, source, word >> 11 & 31, 4);
    out.mask(target, target, from_first > after_last ? from_first & ~after_last : from_first | ~after_last);
  } else if (opcode == 30 && (word & 0x18) == 0) {  // rldicl, rldicr
    const auto bound = (word & 32) | (word >> 6 & 31);
    out.rotate(target, source, (word << 4 & 32) | (word >> 11 & 31), 8);
    out.mask(target, target, (word & 4) == 0 ? low_bits(64 - bound) : ~low_bits(63 - bound));
  } else {
    out.mix(target, source, opcode == 20 || (opcode == 30 && (word & 0x1c) == 0xc) ? target : always_zero);
  }
  if (opcode == 28 || opcode == 29 || ((opcode < 24 || opcode == 30) && (word & 1) != 0))
    out.copy(flags, target);
}

class Ppc64Decoder : public Decoder {
 public:
  explicit Ppc64Decoder(const Addressing& addressing)
      : toc_(addressing.table_base), file_(addressing.file), is_big_(file_ != nullptr && file_->big_endian) {}

  Step decode(const Code& code, std::uint64_t pc, Trail& trail) override {
    const auto word = word_at(code, pc);
    const auto opcode = word >> 26;
    Step step{opcode == 1 ? 8U : 4U};
    if (pc % 4 != 0 || !code.holds(pc, step.size) || opcode == 0 || opcode == 5 || opcode == 9 ||
        opcode == 22)
      return {4, Flow::invalid};
    if (const auto* pattern = classify_ppc(word)) {
      step.needs = pattern->needs;
      step.guarded =
          pattern->guarded || (is_big_ && step.needs == altivec && is_skipped_without_altivec(code, pc));
    }
    // glibc keeps the kernel's word on the CPU in each thread's control block.
    const auto offset = displacement(word) + 0x7068;
    step.probes =
        width_of(word) != 0 && !is_store(word) && (word >> 16 & 31) == thread_register && offset < 16;
    opcode >= 16 && opcode <= 19 ? follow_branch(code, word, pc, trail, step) : follow_address(word, trail);
    if (word == 0x7fe00008) step.flow = Flow::stop;  // trap
    return step;
  }

  std::string name(const Code& code, std::uint64_t pc) const override {
    const auto* pattern = classify_ppc(word_at(code, pc));
    return pattern != nullptr ? pattern->name : "";
  }

  // A function's traceback table starts with a zero word.
  unsigned padding(const Code& code, std::uint64_t address) const override {
    if (address % 4 != 0) return 4 - address % 4;
    const auto word = word_at(code, address);
    const bool in_traceback = word_at(code, address - 4) == 0 ||
                              (word_at(code, address - 8) == 0 && code.number(address - 4, 1) == 0);
    return word == 0 || word == 0x60000000 || word == 0x60420000 ||
                   (in_traceback &&
                    (is_big_ || word >> 26 == 0 || (word & 0xffff00) == 0 || word >> 26 == 32))
               ? 4
               : 0;
  }

  void translate(const Code& code, std::uint64_t pc, Operations& out) override {
    const auto word = word_at(code, pc);
    const unsigned opcode = word >> 26, first = word >> 21 & 31, second = word >> 16 & 31;
    const unsigned base = second == 0 ? always_zero : second;
    if (second == toc_register && toc_ != 0) out.constant(toc_register, toc_);
    if (const auto width = width_of(word); width != 0) {
      is_store(word) ? out.store(first, base, displacement(word), width)
                     : out.load(first, base, displacement(word), width);
      if (opcode < 58 ? opcode % 2 != 0 : (word & 3) == 1) out.add(base, base, displacement(word));
    } else if (opcode >= 12 && opcode <= 15) {
      out.add(first, base, displacement(word) << (opcode == 15 ? 16 : 0));
      if (opcode == 13) out.mix(flags, first);
    } else if (opcode == 10 || opcode == 11) {
      out.compare_with(flags + first / 4, second, displacement(word), 4 << first % 2, opcode == 10);
    } else if (opcode == 16 || opcode == 18 || (opcode == 19 && (word & 0x3fe) == 0x20)) {
      if (opcode != 18 && (first & 16) == 0)
        out.test(condition_of(second, (first & 8) != 0), flags + second / 4);
      if ((word & 1) != 0) out.call();
    } else if (opcode >= 20 && opcode <= 30 && word != 0x60000000) {
      translate_bits(word, out);
    } else if (opcode == 31) {
      translate_extended(word, out);
    } else if (opcode == 63 && (word & 0x7be) == 0) {  // fcmpu, fcmpo
      out.forget(flags + first / 4);
    }
  }

 private:
  std::uint32_t word_at(const Code& code, std::uint64_t address) const {
    return is_big_ ? __builtin_bswap32(code.number(address, 4)) : code.number(address, 4);
  }

  // glibc's setjmp and its kin test the kernel's bit for AltiVec, and branch over the vector registers. Its
  // profiler keeps the answer, and branches on it again further on:
  //   andis. r6,r6,0x1000; beq saved; stvx ...; saved: ... beq done; lvx ...; done:
  bool is_skipped_without_altivec(const Code& code, std::uint64_t pc) const {
    bool is_skipped = false;
    for (auto at = pc - 4; pc - at < 1024 && code.holds(at, 4); at -= 4) {
      const auto word = word_at(code, at);
      is_skipped |= (word & 0xffdf8003) == 0x41820000 && at + (word & 0xfffc) > pc;
      if (is_skipped && (word & 0xfc00ffff) == 0x74001000) return true;
      // A traceback table ends the function before.
      if (word == 0) break;
    }
    return false;
  }

  // GCC puts a switch's offsets right behind its jump. No instruction is such a small number.
  void follow_switch(const Code& code, std::uint64_t table, Trail& trail) const {
    auto at = table;
    for (; code.holds(at, 4); at += 4) {
      const auto offset = sign_extend(word_at(code, at), 32);
      if (offset == 0 || offset % 4 != 0 || offset + (1 << 19) >= 1 << 20 || !code.holds(table + offset))
        break;
      trail.jump(table + offset);
    }
    if (at != table) trail.data(table, at - table);
  }

  void follow_branch(const Code& code, std::uint32_t word, std::uint64_t pc, Trail& trail, Step& step) const {
    const auto opcode = word >> 26;
    const bool links = (word & 1) != 0, is_always = opcode == 18 || (word >> 21 & 0x14) == 0x14;
    if (opcode == 17 || (opcode == 19 && (word & 0x3fe) != 0x20)) return;
    auto target = pc + sign_extend(word & ~3U, opcode == 18 ? 26 : 16);
    if (opcode != 19 && (word & 2) != 0) step.flow = Flow::invalid;
    if (step.flow == Flow::invalid || (opcode == 16 && links && target == pc + 4)) return;
    // A call within a file skips the two instructions that set up the table of contents.
    const auto first = word_at(code, target - 8) >> 16;
    if ((first == 0x3c4c || first == 0x3c40) && word_at(code, target - 4) >> 16 == 0x3842 && opcode == 18)
      target -= 8;
    if (opcode != 19 && target != pc) links ? trail.call(target) : trail.jump(target);
    step.flow = links ? Flow::call : is_always ? Flow::stop : Flow::next;
    if (word == 0x4e800420) follow_switch(code, pc + 4, trail);  // bctr
    step.is_indirect = opcode == 19 && !links && (word & 0x400) != 0;
    step.may_return = opcode == 19 && step.flow == Flow::next;
    step.evidence = word == 0x4e800020 || opcode == 18 ? 2 : 0;
  }

  void follow_address(std::uint32_t word, Trail& trail) {
    const unsigned opcode = word >> 26, target = word >> 21 & 31, base = word >> 16 & 31;
    const auto high = base == toc_register && toc_ != 0 ? std::optional(toc_) : highs_[base];
    if (opcode == 15) {
      highs_[target] =
          base == toc_register && high ? std::optional(*high + (displacement(word) << 16)) : std::nullopt;
    } else if (high && (opcode == 14 || width_of(word) != 0)) {
      const auto address = *high + displacement(word);
      // A linker's stub loads the function into r12.
      is_store(word)                 ? trail.store(address)
      : opcode == 58 && target == 12 ? trail.data(address, 0)
                                     : trail.pointer(file_ != nullptr ? file_->code_at(address) : address);
      if (!is_store(word)) highs_[target].reset();
    }
  }

  std::uint64_t toc_;
  const elf::File* file_;
  bool is_big_;
  std::optional<std::uint64_t> highs_[32];
};

}  // namespace
}  // namespace ppc

std::unique_ptr<Decoder> ppc64_decoder(const Addressing& addressing) {
  return std::make_unique<ppc::Ppc64Decoder>(addressing);
}

}  // namespace rootsmith::cpu
