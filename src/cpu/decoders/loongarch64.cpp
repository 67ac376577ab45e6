#include <optional>

#include "cpu/decoders/named_opcodes.hpp"
#include "elf/bytes.hpp"

namespace rootsmith::cpu {
namespace loong {
namespace {

// All that version 1.0 of the base instructions lacks.
// clang-format off
constexpr NamedOpcodes opcodes[]{
    {0xfffffc00, 0x01140000, frecipe, "frecipe.s=7400 frecipe.d=7800 frsqrte.s=8400 frsqrte.d=8800"},
    {0xfffffc00, 0x729d0000, lsx | frecipe, "vfrecipe.s=1400 vfrecipe.d=1800 vfrsqrte.s=2400 vfrsqrte.d=2800"},
    {0xfffffc00, 0x769d0000, lasx | frecipe, "xvfrecipe.s=1400 xvfrecipe.d=1800 xvfrsqrte.s=2400 xvfrsqrte.d=2800"},
    {0xffff8000, 0, scq, "sc.q=38570000"},
    {0xfffff400, 0, llacq, "llacq=38578000 screl=38578400"},
    {0xfffc0000, 0, lamcas, "amcas=38580000"},
    {0xfffd0000, 0, lam_bh, "amswap_on_bytes_or_halves=385c0000 amadd_on_bytes_or_halves=385d0000"},
    {0xfc000000, 0, lsx, "vector_instruction=70000000"}, {0xfc000000, 0, lasx, "vector_instruction=74000000"},
    {0xff000000, 0, lsx, "vfmadd=9000000 vldrepl=30000000 vstelm=31000000"},
    {0xff000000, 0, lasx, "xvfmadd=a000000 xvldrepl=32000000 xvstelm=33000000"},
    {0xffc00000, 0, lsx, "vfcmp=c400000 vld=2c000000 vst=2c400000"},
    {0xffc00000, 0, lasx, "xvfcmp=c800000 xvld=2c800000 xvst=2cc00000"},
    {0xfff00000, 0, lsx, "vbitsel=d100000 vshuf=d500000"}, {0xfff00000, 0, lasx, "xvbitsel=d200000 xvshuf=d600000"},
    {0xffff8000, 0, lsx, "vldx=38400000 vstx=38440000"}, {0xffff8000, 0, lasx, "xvldx=38480000 xvstx=384c0000"},
};
// clang-format on

const Pattern* classify(std::uint32_t word) {
  static const OpcodeTable table(opcodes);
  return table.find(word);
}

// The top six bits of a branch.
enum Branch : std::uint32_t { beqz = 0x10, bnez, on_float, jirl, b, bl, beq, bne, blt, bge, bltu, bgeu };
// The top seven bits of an instruction that makes the upper part of a number.
enum Upper : std::uint32_t { lu12i = 0xa, lu32i, pcaddi, pcalau12i, pcaddu12i, pcaddu18i };
constexpr std::uint32_t lu52i = 0xc, ori = 0xe, add_d = 0x21, ldx_d = 0x7018;
constexpr unsigned return_address = 1, stub_register = 13;

// The parts of an instruction.
struct Word {
  std::uint32_t bits;

  unsigned target() const { return bits & 31; }
  unsigned source() const { return bits >> 5 & 31; }
  unsigned second() const { return bits >> 10 & 31; }
  std::uint64_t number(unsigned width) const { return sign_extend(bits >> 10 & low_bits(width), width); }
  bool is_branch() const { return bits >> 26 >= beqz && bits >> 26 <= bgeu; }
  bool is_cpucfg() const { return bits >> 10 == 0x1b; }
  bool adds_number() const { return bits >> 23 == 5; }

  // A longer distance has its top bits in the lowest fields.
  std::uint64_t distance() const {
    const unsigned more = bits >> 27 == b >> 1 ? 10 : bits >> 26 < jirl ? 5 : 0;
    return sign_extend((bits & low_bits(more)) << 16 | (bits >> 10 & 0xffff), 16 + more) << 2;
  }

  std::optional<std::uint64_t> upper(std::uint64_t pc) const {
    const auto high = sign_extend(bits >> 5 & 0xfffff, 20);
    // clang-format off
    switch (bits >> 25) {
      case lu12i: return high << 12;
      case pcaddi: return pc + (high << 2);
      case pcalau12i: return (pc & ~low_bits(12)) + (high << 12);
      case pcaddu12i: return pc + (high << 12);
      case pcaddu18i: return pc + (high << 18);
      default: return std::nullopt;
    }
    // clang-format on
  }
};

// A load or a store of a general register, at an offset from another.
struct Access {
  bool stores;
  unsigned width;
  std::uint64_t offset;
};

std::optional<Access> access_of(Word it) {
  const auto kind = it.bits >> 22;
  if (kind >= 0xa0 && kind <= 0xaa) return Access{(kind & 4) != 0, 1U << (kind & 3), it.number(12)};
  if (it.bits >> 26 != 9) return std::nullopt;
  return Access{(it.bits & bit(24)) != 0, (it.bits & bit(25)) != 0 ? 8U : 4U, it.number(14) << 2};
}

bool writes_target(Word it) {
  const auto top = it.bits >> 24;
  if (const auto access = access_of(it)) return !access->stores;
  if (it.is_branch()) return it.bits >> 26 == jirl;
  // Indexed loads and atomics do. So do the moves out of the floating-point and the vector registers.
  if (top == 0x38)
    return it.bits >> 20 == 0x380 || it.bits >> 20 == 0x382 || (it.bits >> 16 & 0xff) - 0x57 <= 0x1a;
  if (top == 0x01) return it.bits >> 12 == 0x114b || it.bits >> 10 == 0x4532 || it.bits >> 10 == 0x4537;
  if (top == 0x72 || top == 0x76) return (it.bits >> 16 & 0xff) == 0xf3 || (it.bits >> 16 & 0xff) == 0xef;
  return top <= 0x03 || (top >= 0x10 && top <= 0x23);
}

// What a register is known to hold.
struct Known {
  std::uint64_t number = 0;
  bool is_address = false;

  Known with_top(unsigned from, std::uint64_t top) const {
    return {(number & low_bits(from)) | top << from, is_address};
  }
};

class Loongarch64Decoder : public Decoder {
 public:
  explicit Loongarch64Decoder(bool fixed_addresses) : absolute_(fixed_addresses) {}

  Step decode(const Code& code, std::uint64_t pc, Trail& trail) override {
    const Word it{code.number(pc, 4)};
    if (pc % 4 != 0 || it.bits < 0x800 || it.bits >= 0x78000000) return {4, Flow::invalid};
    Step step{.size = 4, .probes = it.is_cpucfg()};
    if (const auto* pattern = classify(it.bits)) step.needs = pattern->needs;
    // break, and the atomic that compilers write for a trap.
    if (it.bits >> 15 == 0x54 || it.bits == 0x38600400) step.flow = Flow::stop;
    it.is_branch() ? follow_branch(it, pc, trail, step) : follow_address(it, pc, trail);
    return step;
  }

  std::string name(const Code& code, std::uint64_t pc) const override {
    const auto* pattern = classify(code.number(pc, 4));
    return pattern != nullptr ? pattern->name : "";
  }

  unsigned padding(const Code& code, std::uint64_t address) const override {
    // lld fills the room between functions with `break 0`.
    constexpr std::uint32_t nop = 0x03400000, trap = 0x002a0000;
    const auto word = code.number(address, 4);
    return address % 4 != 0 ? 1 : word == 0 || word == nop || word == trap ? 4 : 0;
  }

  void translate(const Code& code, std::uint64_t pc, Operations& out) override {
    const Word it{code.number(pc, 4)};
    const auto target = named(it.target()), source = named(it.source());
    if (it.is_branch()) return translate_branch(it, out);
    if (const auto upper = it.upper(pc)) return out.constant(target, *upper);
    if (const auto access = access_of(it)) {
      return access->stores ? out.store(target, source, access->offset, access->width)
                            : out.load(target, source, access->offset, access->width);
    }
    if (it.bits >> 24 <= 3 && it.bits >> 24 != 1) return translate_arithmetic(it, out);
    if (writes_target(it)) out.forget(target);
  }

 private:
  static unsigned named(unsigned number) { return number != 0 ? number : unsigned{always_zero}; }

  static void translate_branch(Word it, Operations& out) {
    const auto kind = it.bits >> 26;
    const auto source = named(it.source());
    if (kind == bl || (kind == jirl && it.target() != 0)) return out.call();
    if (kind == beqz || kind == bnez)
      return out.test(kind == beqz ? Condition::zero : Condition::nonzero, source);
    if (kind == on_float) return out.test(Condition::other, unrelated);
    if (kind < beq) return;
    // Compilers test a bit by shifting it into the sign.
    if ((kind == blt || kind == bge) && it.target() == 0) {
      out.mask(scratch, source, bit(63));
      return out.test(kind == blt ? Condition::nonzero : Condition::zero, scratch);
    }
    constexpr Condition from_beq[]{Condition::zero,        Condition::nonzero, Condition::negative,
                                   Condition::nonnegative, Condition::below,   Condition::not_below};
    out.compare(scratch, source, named(it.target()), 8);
    out.test(from_beq[kind - beq], scratch);
  }

  static void translate_arithmetic(Word it, Operations& out) {
    using enum Operation::Kind;
    const auto target = named(it.target()), source = named(it.source()), second = named(it.second());
    const unsigned count = it.bits >> 10 & 63, small = it.bits >> 10 & 0xfff;
    const auto pick = [&](unsigned highest, unsigned lowest) {
      out.shift_right(target, source, lowest, 8);
      out.mask(target, target, low_bits(highest - lowest + 1));
    };
    if (it.is_cpucfg()) return out.forget(target);
    if (it.adds_number()) return out.add(target, source, it.number(12));
    // maskeqz and masknez each make one side of a choice, and leave 0 for the other.
    if (it.bits >> 16 == 0x13) {
      out.copy(flags, second);
      return out.choose(target, (it.bits & bit(15)) == 0 ? Condition::nonzero : Condition::zero, source,
                        always_zero);
    }
    if ((it.bits & 0xffe08000) == 0x00608000) return pick(it.bits >> 16 & 31, count & 31);
    // clang-format off
    switch (it.bits >> 22) {
      case 0x2: return out.mix(target, target, source);
      case 0x3: return pick(it.bits >> 16 & 63, count);
      case 0xd: return out.logic_with(bit_and, target, source, small);
      case ori: return it.source() == 0 ? out.constant(target, small) : out.logic_with(bit_or, target, source, small);
      case 0xf: return out.logic_with(bit_xor, target, source, small);
      default: break;
    }
    switch (it.bits >> 15) {
      case 0x20: case add_d: return out.sum(target, source, second);
      case 0x29: return out.logic(bit_and, target, source, second);
      case 0x2a: return it.second() == 0 ? out.copy(target, source) : out.logic(bit_or, target, source, second);
      case 0x2b: return out.logic(bit_xor, target, source, second);
      case 0x81: return count == 32 ? out.copy(target, source) : out.shift_left(target, source, count & 31, 4);
      case 0x82: case 0x83: return out.shift_left(target, source, count, 8);
      case 0x89: case 0x91: return out.shift_right(target, source, count & 31, 4);
      case 0x8a: case 0x8b: case 0x92: case 0x93: return out.shift_right(target, source, count, 8);
      case 0x56: return out.forget(4);  // syscall
      default: return out.mix(target, source, it.bits >> 15 != 0 && it.bits >> 22 == 0 ? second : always_zero);
    }
    // clang-format on
  }

  void follow_branch(Word it, std::uint64_t pc, Trail& trail, Step& step) {
    const auto kind = it.bits >> 26;
    if (kind != jirl && kind != b && kind != bl) return trail.jump(pc + it.distance());
    const bool calls = kind == bl || (kind == jirl && it.target() != 0 && it.target() != stub_register);
    const auto& named_base = known_[it.source()];
    std::optional<std::uint64_t> base;
    if (kind != jirl) base = pc;
    if (kind == jirl && after_address_ == pc && named_base && named_base->is_address)
      base = named_base->number;
    // An object's offsets are 0 until it is linked.
    const bool is_linked = base && *base + it.distance() != (kind == jirl ? pc - 4 : pc);
    if (is_linked) calls ? trail.call(*base + it.distance()) : trail.jump(*base + it.distance());
    const bool returns = kind == jirl && !calls && !base && it.source() == return_address;
    step.flow = calls ? Flow::call : Flow::stop;
    step.is_indirect = kind == jirl && !calls && !returns && !base;
    step.evidence = base || it.distance() == 0 ? 2 : 0;
    if (kind == jirl && it.target() != 0) known_[it.target()].reset();
  }

  // The longest way to an address is pcalau12i for its page, then addi.d, lu32i.d and lu52i.d for the rest in
  // another register, and add.d.
  std::optional<Known> result_of(Word it, std::uint64_t pc) const {
    const auto &source = known_[it.source()], &second = known_[it.second()], &before = known_[it.target()];
    if (const auto upper = it.upper(pc)) return Known{*upper, absolute_ || it.bits >> 25 != lu12i};
    if (it.bits >> 25 == lu32i && before)
      return before->with_top(32, sign_extend(it.bits >> 5 & 0xfffff, 20));
    if (!source) return std::nullopt;
    if (it.bits >> 22 == lu52i) return source->with_top(52, it.number(12));
    if (it.bits >> 22 == ori) return Known{source->number | (it.bits >> 10 & 0xfff), source->is_address};
    if (it.adds_number()) return Known{source->number + it.number(12), source->is_address};
    if (it.bits >> 15 != add_d || !second) return std::nullopt;
    return Known{source->number + second->number, source->is_address != second->is_address};
  }

  void follow_address(Word it, std::uint64_t pc, Trail& trail) {
    const auto &base = known_[it.source()], &index = known_[it.second()];
    if (const auto access = access_of(it); access && base && base->is_address) {
      const auto address = base->number + access->offset;
      access->stores ? trail.store(address) : trail.pointer(address);
    }
    if (it.bits >> 15 == ldx_d && base && index && base->is_address != index->is_address)
      trail.pointer(base->number + index->number);
    if (!writes_target(it) || it.target() == 0) return;
    const auto result = known_[it.target()] = result_of(it, pc);
    if (!result || !result->is_address) return;
    if (!it.upper(pc) || it.bits >> 25 == pcaddi) trail.pointer(result->number);
    after_address_ = pc + 4;
  }

  bool absolute_;
  std::optional<Known> known_[32]{Known()};
  std::uint64_t after_address_ = 0;
};

}  // namespace
}  // namespace loong

std::unique_ptr<Decoder> loongarch64_decoder(const Addressing& addressing) {
  return std::make_unique<loong::Loongarch64Decoder>(addressing.is_fixed);
}

}  // namespace rootsmith::cpu
