#include "cpu/decoders/named_opcodes.hpp"
#include "cpu/decoders/operations_of.hpp"
#include "elf/bytes.hpp"

namespace rootsmith::cpu {
namespace s390 {
namespace {

// All that a z196 lacks, by the first byte, then the rest of the opcode.
// clang-format off
constexpr NamedOpcodes opcodes[]{
    // No compiler emits these unasked, and their users ask the system or the instruction itself first.
    {0xffff, 0, zec12, "ppa=b2e8 etnd=b2ec tend=b2f8 tabort=b2fc ntstg=e325 tbegin=e560 tbeginc=e561", true},
    {0xffff, 0, z13, "prno=b93c", true}, {0xffff, 0, z14, "kma=b929", true},
    {0xffff, 0, z15, "sortl=b938 dfltcc=b939 kdsa=b93a", true}, {0xffff, 0, z16, "nnpa=b93b", true},
    {0xffff, 0, zec12, "niai=b2fa crdte=b98f bprp=c500 bpp=c700 lgat=e385 llgtat=e39c llgfat=e39d lat=e39f lfhat=e3c8 "
        "clt=eb23 clgt=eb2b risbgn=ec59 czdt=eda8 czxt=eda9 cdzt=edaa cxzt=edab"},
    {0xffff, 0, z13, "locfhr=b9e0 lzrg=e32a llzrgf=e33a lzrf=e33b locfh=ebe0 stocfh=ebe1 lochi=ec42 locghi=ec46 "
        "lochhi=ec4e cpdt=edac cpxt=edad cdpt=edae cxpt=edaf vl=e706 vst=e70e vlm=e736 vstm=e73e vx=e76d va=e7f3"},
    {0xffff, 0, z14, "irbm=b9ac mgrk=b9ec msgrkc=b9ed msrkc=b9fd agh=e338 sgh=e339 mgh=e33c bic=e347 llgfsg=e348 "
        "stgsc=e349 lgg=e34c lgsc=e34d msc=e353 msgc=e383 mg=e384 vnx=e76c vnn=e76e voc=e76f vbperm=e785 vfnms=e79e "
        "vfnma=e79f vmsl=e7b8 vfmin=e7ee vfmax=e7ef"},
    {0xffff, 0, z15, "nngrk=b964 ocgrk=b965 nogrk=b966 nxgrk=b967 nnrk=b974 ocrk=b975 nork=b976 nxrk=b977 selfhr=b9c0 "
        "selgr=b9e3 ncgrk=b9e5 selr=b9f0 ncrk=b9f5 mvcrl=e50a vsld=e786 vsrd=e787 vstrs=e78b"},
    {0xfff0, 0, z15, "reversing_vector_load_or_store=e600"},
    {0xffff, 0, z16, "lbear=b200 stbear=b201 qpaci=b28f rdp=b98b lpswey=eb71 vclzdp=e651 vupkzh=e654 vcnf=e655 "
        "vclfnh=e656 vupkzl=e65c vcfn=e65d vclfnl=e65e vpkzr=e670 vsrpr=e672 vschp=e674 vcrnf=e675 vscshp=e67c vcsph=e67d"},
    {0xff00, 0, z14, "decimal_vector_instruction=e600"},
    {0xff00, 0, z13, "vector_instruction=e700"},
};
// clang-format on

unsigned size_of(std::uint64_t bytes) { return bytes >> 62 == 0 ? 2 : bytes >> 62 == 3 ? 6 : 4; }

std::uint64_t bytes_at(const Code& code, std::uint64_t pc) {
  std::uint64_t bytes = 0;
  for (unsigned at = 0; at < size_of(bytes) || at == 0; at += 2)
    bytes |= std::uint64_t{__builtin_bswap16(code.number(pc + at, 2))} << (48 - 8 * at);
  return bytes;
}

const Pattern* classify_s390x(std::uint64_t bytes) {
  static const OpcodeTable table(opcodes);
  static constexpr Pattern other_floats{.needs = z14,
                                        .name = "vector instruction on floats of 32 or 128 bits"};
  static constexpr Pattern word_conversion{.needs = z15, .name = "vector conversion of 32 bits"};
  const auto first = static_cast<unsigned>(bytes >> 56);
  if (first < 0xb2 || (first >= 0xba && first < 0xe3 && first != 0xc5 && first != 0xc7)) return nullptr;
  const auto rest = static_cast<unsigned>(
      first == 0xc5 || first == 0xc7
          ? 0
          : bytes >> (first == 0xb2 || first == 0xb9 || first == 0xe5 ? 48 : 16) & 0xff);
  // A z13 computes on 64-bit floats alone.
  const auto format = bytes >> (rest == 0x8e || rest == 0x8f ? 32 + 8 : 28) & 15;
  if (first == 0xe7 && rest >= 0xc0 && rest <= 0xc3 && format == 2) return &word_conversion;
  const bool on_floats = rest == 0x4a || rest == 0x8e || rest == 0x8f || rest == 0xc7 ||
                         (rest >= 0xca && rest <= 0xce) || (rest >= 0xe2 && rest <= 0xeb);
  if (first == 0xe7 && on_floats && (format == 2 || format == 4)) return &other_floats;
  return table.find(first << 8 | rest);
}

class S390xDecoder : public Decoder {
 public:
  Step decode(const Code& code, std::uint64_t pc, Trail& trail) override {
    const auto bytes = bytes_at(code, pc);
    Step step{size_of(bytes)};
    const auto first = bytes >> 56;
    if (pc % 2 != 0 || !code.holds(pc, step.size) || first < 4 - (first == 1 ? 3U : 0U) || first >= 0xfe)
      return {2, Flow::invalid};
    if (const auto* pattern = classify_s390x(bytes)) {
      step.needs = pattern->needs;
      step.guarded = pattern->guarded;
    }
    step.probes = bytes >> 48 == 0xb2b0;  // stfle
    // Programs for Linux use neither decimal nor hexadecimal floats, nor these privileged instructions.
    if (first >= 0xf0 || (first >= 0x20 && first < 0x40 && first != 0x28 && first != 0x38) ||
        (first >= 0x6a && first < 0x84 && first != 0x70 && first != 0x71 && first != 0x78))
      step.evidence = -1;
    follow(bytes, pc, trail, step);
    return step;
  }

  std::string name(const Code& code, std::uint64_t pc) const override {
    const auto* pattern = classify_s390x(bytes_at(code, pc));
    return pattern != nullptr ? pattern->name : "";
  }

  unsigned padding(const Code& code, std::uint64_t address) const override {
    const auto bytes = bytes_at(code, address);
    if (address % 2 != 0) return 1;
    return bytes >> 52 == 0x070 || bytes == 0 || bytes >> 52 == 0x470 || bytes >> 48 == 0xc004
               ? size_of(bytes)
               : 0;
  }

  void translate(const Code& code, std::uint64_t pc, Operations& out) override {
    translate_s390x(bytes_at(code, pc), pc, out);
  }

 private:
  static void follow(std::uint64_t bytes, std::uint64_t pc, Trail& trail, Step& step) {
    const auto first = bytes >> 56, mask = bytes >> 52 & 15, nibble = bytes >> 48 & 15,
               last = bytes >> 16 & 0xff;
    const bool is_long = first == 0xc0 || first == 0xc4 || first == 0xc6;
    const auto target = pc + 2 * (is_long ? sign_extend(bytes >> 16, 32) : sign_extend(bytes >> 32, 16));
    const bool is_relative = first == 0xa7 || first == 0xc0;
    const bool compares_and_branches = first == 0xec && (last >> 1 == 0x44 >> 1 || last >> 1 == 0x64 >> 1 ||
                                                         last >> 1 == 0x76 >> 1 || last >> 2 == 0x7c >> 2);
    // An object's offsets are 0 until it is linked.
    const bool is_linked = target != pc;
    if (first == 0x07 && mask != 0 && nibble != 0) {
      step.flow = mask == 15 ? Flow::stop : Flow::next;
      step.is_indirect = nibble != 14;
      step.may_return = mask != 15;
      step.evidence = nibble == 14 && mask == 15 ? 2 : 0;
    } else if (first == 0x0d && nibble != 0) {
      step.flow = Flow::call;
    } else if (is_relative && nibble == 5) {
      // With another register than 14, it jumps over a pool of constants.
      if (is_linked) mask == 14 ? trail.call(target) : trail.jump(target);
      step.flow = mask == 14 || !is_linked ? Flow::call : Flow::stop;
      step.evidence = first == 0xc0 ? 2 : 0;
    } else if (is_relative && nibble == 4) {
      // A jump into itself is a trap.
      if (is_linked && mask != 0 && target != pc + 2) trail.jump(target);
      if (mask == 15) step.flow = Flow::stop;
    } else if ((first == 0xa7 && nibble >> 1 == 3) || first >> 1 == 0x84 >> 1 || compares_and_branches) {
      trail.jump(target);
    } else if (is_long && is_linked && (first != 0xc0 || nibble == 0)) {
      const bool stores = first == 0xc4 && nibble % 4 == 3;
      // exrl runs the one instruction there.
      stores                         ? trail.store(target)
      : first == 0xc6 && nibble == 0 ? trail.data(target, 6)
                                     : trail.pointer(target);
    }
  }
};

}  // namespace
}  // namespace s390

std::unique_ptr<Decoder> s390x_decoder(const Addressing&) { return std::make_unique<s390::S390xDecoder>(); }

}  // namespace rootsmith::cpu
