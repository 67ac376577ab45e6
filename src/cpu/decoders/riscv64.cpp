#include <optional>

#include "cpu/decoders/named_opcodes.hpp"
#include "elf/bytes.hpp"

namespace rootsmith::cpu {
namespace riscv {
namespace {

// All that rv64gc lacks. Hints, such as pause and the prefetches, do nothing there and are not here.
// clang-format off
constexpr NamedOpcodes opcodes[]{
    {0xfe00707f, 0, zba, "sh1add=20002033 sh2add=20004033 sh3add=20006033 add.uw=800003b sh1add.uw=2000203b "
        "sh2add.uw=2000403b sh3add.uw=2000603b"},
    {0xfc00707f, 0, zba, "slli.uw=800101b"},
    {0xfe00707f, 0, zbb, "xnor=40004033 orn=40006033 andn=40007033 min=a004033 minu=a005033 max=a006033 maxu=a007033 "
        "rol=60001033 ror=60005033 rolw=6000103b rorw=6000503b roriw=6000501b"},
    {0xfff0707f, 0, zbb, "clz=60001013 ctz=60101013 cpop=60201013 sext.b=60401013 sext.h=60501013 clzw=6000101b "
        "ctzw=6010101b cpopw=6020101b zext.h=800403b orc.b=28705013 rev8=6b805013"},
    {0xfc00707f, 0, zbb, "rori=60005013"},
    {0xfe00707f, 0, zbc, "clmul=a001033 clmulr=a002033 clmulh=a003033"},
    {0xfe00707f, 0, zbs, "bset=28001033 bclr=48001033 bext=48005033 binv=68001033"},
    {0xfc00707f, 0, zbs, "bseti=28001013 bclri=48001013 bexti=48005013 binvi=68001013"},
    {0xfe00707f, 0, zicond, "czero.eqz=e005033 czero.nez=e007033"},
    {0xfe00707f, 0, zk, "pack=8004033 packh=8007033 packw=800403b xperm4=28002033 xperm8=28004033"},
    {0xfff0707f, 0, zk, "brev8=68705013"},
    {0x3000707f, 0, zk, "aes/sm4=30000033 sha/sm3=10001013 aes=30001013"},
    {0x0000707f, 0, zicbo, "cbo=200f"},
    {0xffffffff, 0, zawrs, "wrs.nto=d00073 wrs.sto=1d00073"},
    {0xf800007f, 0, zacas, "amocas=2800002f"},
    {0x0000607f, 0, zabha, "atomic_on_bytes_or_halves=2f"},
    {0xfdf0707f, 0, zfa, "fli=f0100053"}, {0xfc00607f, 0, zfa, "fminm/fmaxm=28002053 fleq/fltq=a0004053"},
    {0xfde0007f, 0, zfa, "fround=40400053"}, {0xfff0007f, 0, zfa, "fcvtmod=c2800053"},
    {0x0000707f, 0, zfhmin, "flh=1007 fsh=1027"},
    {0xfdf0007f, 0, zfhmin, "fcvt=40200053"}, {0xfe00007f, 0, zfhmin, "fcvt=44000053"},
    {0xee00707f, 0, zfhmin, "fmv=e4000053"},
    {0x0600007f, 0, zfh, "half-precision_instruction=4000053"}, {0x06000073, 0, zfh, "fmadd.h=4000043"},
    // libgcc's unwinder, which is in many programs, asks for the vector length only in frames that use vectors.
    {0xfffff07f, 0, vector, "csrr_vlenb=c2202073", true},
    {0x0000707f, 0, vector, "vsetvl=7057"}, {0x0000007f, 0, vector, "vector_instruction=57"},
    {0x0000705f, 0, vector, "vector_load_or_store=7 vector_load_or_store=5007 vector_load_or_store=6007 "
        "vector_load_or_store=7007"},
    {0x0000007f, 0, zvk, "vector_cryptography=77"},
    {0x0000007f, 0, vendor, "a_vendor's_instruction=b a_vendor's_instruction=2b a_vendor's_instruction=5b "
        "a_vendor's_instruction=7b"},
    {0x0000f003, 0, zcb, "c.lbu/c.lh/c.sb/c.sh=8000"}, {0x0000fc43, 0, zcb, "c.zext/c.sext/c.not/c.mul=9c41"},
};
// clang-format on

const Pattern* classify_riscv(std::uint32_t word) {
  static const OpcodeTable table(opcodes);
  return table.find(word);
}

enum Major : std::uint32_t {
  load = 0x03,
  immediate = 0x13,
  auipc = 0x17,
  immediate_word = 0x1b,
  store = 0x23,
  registers = 0x33,
  lui = 0x37,
  registers_word = 0x3b,
  branch = 0x63,
  jalr = 0x67,
  jal = 0x6f,
  other = 0x0f
};

// The parts of an instruction. A compressed one is given as the full one that it stands for.
struct Fields {
  std::uint32_t major = other;
  unsigned target = 0, source = 0, second = 0, function = 0;
  std::uint64_t number = 0;
};

// Gathers bits: each of `places` is where the next bit of the word goes, from bit `top` down.
std::uint64_t gather(std::uint32_t word, unsigned top, std::initializer_list<int> places) {
  std::uint64_t number = 0;
  for (const int place : places) number |= place < 0 ? 0 : std::uint64_t{word >> top & 1} << place, --top;
  return number;
}

Fields full_fields(std::uint32_t word) {
  Fields it{word & 0x7f,     word >> 7 & 31, word >> 15 & 31,
            word >> 20 & 31, word >> 12 & 7, sign_extend(word >> 20, 12)};
  if (it.major == store) it.number = (it.number & ~std::uint64_t{31}) | it.target;
  if (it.major == lui || it.major == auipc) it.number = sign_extend(word & 0xfffff000, 32);
  if (it.major == branch)
    it.number = sign_extend(
        (word >> 19 & 0x1000) | (word << 4 & 0x800) | (word >> 20 & 0x7e0) | (word >> 7 & 0x1e), 13);
  if (it.major == jal)
    it.number = sign_extend(
        (word >> 11 & 0x100000) | (word & 0xff000) | (word >> 9 & 0x800) | (word >> 20 & 0x7fe), 21);
  return it;
}

Fields compressed_fields(std::uint32_t half) {
  constexpr unsigned stack = 2;
  const unsigned high = half >> 7 & 31, low = half >> 2 & 31, short_high = 8 + high % 8,
                 short_low = 8 + low % 8;
  const auto small = sign_extend((half >> 7 & 32) | low, 6);
  const auto word_offset = [&] { return gather(half, 12, {5, 4, 3, -1, -1, -1, 2, 6}); };
  const auto double_offset = [&] { return gather(half, 12, {5, 4, 3, -1, -1, -1, 7, 6}); };
  // clang-format off
  switch ((half & 3) << 4 | half >> 13) {
    case 0x00: return {immediate, short_low, stack, 0, 0, gather(half, 12, {5, 4, 9, 8, 7, 6, 2, 3})};
    case 0x02: return {load, short_low, short_high, 0, 2, word_offset()};
    case 0x03: return {load, short_low, short_high, 0, 3, double_offset()};
    case 0x06: return {store, 0, short_high, short_low, 2, word_offset()};
    case 0x07: return {store, 0, short_high, short_low, 3, double_offset()};
    case 0x10: case 0x11: return {immediate, high, high, 0, 0, small};
    case 0x12: return {immediate, high, 0, 0, 0, small};
    case 0x13: return high != stack ? Fields{lui, high, 0, 0, 0, small << 12}
        : Fields{immediate, stack, stack, 0, 0, sign_extend(gather(half, 12, {9, -1, -1, -1, -1, -1, 4, 6, 8, 7, 5}), 10)};
    case 0x14: return (half >> 10 & 3) == 3 ? Fields{registers, short_high, short_high, short_low, (half & 0x1060) == 0x60 ? 7U : (half & 0x1060) == 0x40 ? 6U : 0U}
        : Fields{immediate, short_high, short_high, 0, (half & 0x800) != 0 ? 7U : 5U, small};
    case 0x15: return {jal, 0, 0, 0, 0, sign_extend(gather(half, 12, {11, 4, 9, 8, 10, 6, 7, 3, 2, 1, 5}), 12)};
    case 0x16: case 0x17: return {branch, 0, short_high, 0, half >> 13 & 1, sign_extend(gather(half, 12, {8, 4, 3, -1, -1, -1, 7, 6, 2, 1, 5}), 9)};
    case 0x20: return {immediate, high, high, 0, 1, small};
    case 0x22: return {load, high, stack, 0, 2, gather(half, 12, {5, -1, -1, -1, -1, -1, 4, 3, 2, 7, 6})};
    case 0x23: return {load, high, stack, 0, 3, gather(half, 12, {5, -1, -1, -1, -1, -1, 4, 3, 8, 7, 6})};
    case 0x24: return low == 0 ? Fields{jalr, half >> 12 & 1, high} : (half & 0x1000) != 0 ? Fields{registers, high, high, low} : Fields{immediate, high, low};
    case 0x26: return {store, 0, stack, low, 2, gather(half, 12, {5, 4, 3, 2, 7, 6})};
    case 0x27: return {store, 0, stack, low, 3, gather(half, 12, {5, 4, 3, 8, 7, 6})};
    default: return {};
  }
  // clang-format on
}

std::uint32_t word_at(const Code& code, std::uint64_t pc) {
  return code.number(pc, (code.number(pc, 1) & 3) == 3 ? 4 : 2);
}
Fields fields_of(std::uint32_t word) { return (word & 3) == 3 ? full_fields(word) : compressed_fields(word); }

class Riscv64Decoder : public Decoder {
 public:
  explicit Riscv64Decoder(bool fixed_addresses) : absolute_(fixed_addresses) {}

  Step decode(const Code& code, std::uint64_t pc, Trail& trail) override {
    const auto word = word_at(code, pc);
    Step step{(word & 3) == 3 ? 4U : 2U};
    if (pc % 2 != 0 || word == 0 || (word & 0x1f) == 0x1f) return {2, Flow::invalid};
    if (const auto* pattern = classify_riscv(word)) {
      step.needs = pattern->needs;
      step.guarded = pattern->guarded;
    }
    if (step.needs == vendor) step.evidence = -1;
    const auto it = fields_of(word);
    word == 0x9002 || word == 0x00100073 ? void(step.flow = Flow::stop)
                                         : follow(it, pc, trail, step);  // ebreak
    return step;
  }

  std::string name(const Code& code, std::uint64_t pc) const override {
    const auto* pattern = classify_riscv(word_at(code, pc));
    return pattern != nullptr ? pattern->name : "";
  }

  unsigned padding(const Code& code, std::uint64_t address) const override {
    const auto word = word_at(code, address);
    return address % 2 != 0 ? 1 : word <= 1 ? 2 : word == 0x13 ? 4 : 0;
  }

  void translate(const Code& code, std::uint64_t pc, Operations& out) override {
    const auto it = fields_of(word_at(code, pc));
    const auto named = [](unsigned number) { return number != 0 ? number : unsigned{always_zero}; };
    const auto target = named(it.target), source = named(it.source), second = named(it.second);
    constexpr Condition conditions[]{Condition::zero,  Condition::nonzero,  Condition::other,
                                     Condition::other, Condition::negative, Condition::nonnegative,
                                     Condition::below, Condition::not_below};
    const auto kind = it.function == 7   ? Operation::Kind::bit_and
                      : it.function == 6 ? Operation::Kind::bit_or
                      : it.function == 4 ? Operation::Kind::bit_xor
                                         : Operation::Kind::mix;
    // clang-format off
    switch (it.major) {
      case lui: return out.constant(target, it.number);
      case auipc: return out.constant(target, pc + it.number);
      case load: return out.load(target, source, it.number, 1U << (it.function & 3));
      case store: return out.store(second, source, it.number, 1U << (it.function & 3));
      case immediate: case immediate_word:
        return it.function == 0 ? out.add(target, source, it.number)
             : it.function == 1 ? out.shift_left(target, source, it.number % 64, it.major == immediate ? 8 : 4)
             : it.function == 5 ? out.shift_right(target, source, it.number % 64, it.major == immediate ? 8 : 4)
             : out.logic_with(kind, target, source, it.number);
      case registers: case registers_word: return out.logic(kind, target, source, second);
      case branch:
        // Compilers test a bit by shifting it into the sign.
        if (it.function >> 1 == 2 && it.second == 0)
          return out.mask(scratch, source, bit(63)), out.test(it.function == 4 ? Condition::nonzero : Condition::zero, scratch);
        out.compare(scratch, source, second, 8);
        return out.test(conditions[it.function], scratch);
      case jal: case jalr: return it.target != 0 ? out.call() : void();
      default: return;
    }
    // clang-format on
  }

 private:
  void follow(const Fields& it, std::uint64_t pc, Trail& trail, Step& step) {
    const auto high = highs_[it.source];
    if (it.major == branch) return trail.jump(pc + it.number);
    if (it.major == jal || it.major == jalr) {
      const auto target = it.major == jal ? std::optional(pc + it.number)
                          : high          ? std::optional(*high + it.number)
                                          : high;
      // An object's offsets are 0 until it is linked.
      const bool is_linked =
          target && (it.major == jal ? *target != pc : after_high_ == pc && *target != pc - 4);
      if (is_linked) it.target != 0 ? trail.call(*target) : trail.jump(*target);
      // The linker's stubs jump with t1, and never come back.
      step.flow = it.target != 0 && it.target != 6 ? Flow::call : Flow::stop;
      step.is_indirect = step.flow == Flow::stop && it.major == jalr && it.source != 1;
      step.evidence = it.major == jalr && it.source == 1 ? 1 : step.size == 4 ? 2 : 0;
    } else if (high && it.major == store) {
      trail.store(*high + it.number);
    } else if (high && (it.major == load || (it.major == immediate && it.function == 0))) {
      trail.pointer(*high + it.number);
    }
    if (it.major == store) return;
    highs_[it.target].reset();
    if (it.target != 0 && (it.major == auipc || (it.major == lui && absolute_))) {
      highs_[it.target] = it.number + (it.major == auipc ? pc : 0);
      after_high_ = pc + 4;
    }
  }

  bool absolute_;
  std::optional<std::uint64_t> highs_[32];
  std::uint64_t after_high_ = 0;
};

}  // namespace
}  // namespace riscv

std::unique_ptr<Decoder> riscv64_decoder(const Addressing& addressing) {
  return std::make_unique<riscv::Riscv64Decoder>(addressing.is_fixed);
}

}  // namespace rootsmith::cpu
