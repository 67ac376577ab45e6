#include <map>

#include "base/text.hpp"
#include "cpu/decoders/operations_of.hpp"
#include "elf/bytes.hpp"

namespace rootsmith::cpu {
namespace s390 {
namespace {

// Where the second operand is. `three` is a register beside a second source, and `indexed` is memory.
enum class Form {
  in_register,
  three,
  immediate,
  long_immediate,
  relative,
  indexed,
  shift,
  byte_in_memory,
  half_in_memory
};
// `compute` and `move_and_test` set the condition code, as does `add`.
enum class Effect { move, move_and_test, address, add, compute, compare, compare_logical, choose, store };

struct Group {
  Form form;
  Effect effect;
  // Of the operand in memory, or of a comparison.
  unsigned width;
  // The first byte, then the rest of the opcode.
  std::string_view opcodes;

  bool compares() const { return effect == Effect::compare || effect == Effect::compare_logical; }
};

using enum Form;
using enum Effect;
// clang-format off
constexpr Group groups[]{
    {in_register, move, 0, "1800 b904 b906 b907 b914 b916 b917 b926 b927 b984 b985 b994 b995"},
    {in_register, move_and_test, 0, "1000 1100 1200 1300 b900 b901 b902 b903 b910 b911 b912 b913"},
    {in_register, compute, 0, "1400 1600 1700 1b00 1e00 1f00 b908 b909 b90a b90b b918 b919 b980 b981 b982"},
    {in_register, compare, 4, "1900"}, {in_register, compare, 8, "b920 b930"},
    {in_register, compare_logical, 4, "1500"}, {in_register, compare_logical, 8, "b921 b931"},
    {in_register, choose, 0, "b9e2 b9f2"},
    {three, compute, 0, "b9e4 b9e6 b9e7 b9e8 b9e9 b9ea b9eb b9f4 b9f6 b9f7 b9f8 b9f9 b9fa b9fb"},
    {immediate, move, 0, "a50c a50d a50e a50f a708 a709"},
    {immediate, add, 0, "a70a a70b"},
    {immediate, compare, 4, "a70e"}, {immediate, compare, 8, "a70f"},
    {long_immediate, move, 0, "c001 c009 c00e c00f"},
    {long_immediate, add, 0, "c208 c209"},
    {long_immediate, compute, 0, "c006 c00a c00c c00d"},
    {long_immediate, compare, 8, "c20c"}, {long_immediate, compare, 4, "c20d"},
    {long_immediate, compare_logical, 8, "c20e"}, {long_immediate, compare_logical, 4, "c20f"},
    {relative, address, 0, "c000"},
    {relative, move, 8, "c408"}, {relative, move, 4, "c40c c40d c40e"},
    {relative, store, 8, "c40b"}, {relative, store, 4, "c40f"},
    {relative, compare, 4, "c60c c60d"}, {relative, compare_logical, 4, "c60e c60f"},
    {indexed, address, 0, "4100 e371"},
    {indexed, move, 8, "e304"}, {indexed, move, 4, "5800 e314 e316 e358"},
    {indexed, move, 2, "4800 e315 e378 e391 e395"}, {indexed, move, 1, "4300 e373 e376 e377 e390 e394"},
    {indexed, move_and_test, 8, "e302"}, {indexed, move_and_test, 4, "e312 e332"},
    {indexed, compute, 8, "e308 e309 e380 e381 e382"}, {indexed, compute, 4, "5400 5600 5700 5a00 5b00 e354 e356"},
    {indexed, compare, 8, "e320"}, {indexed, compare, 4, "5900 e359"},
    {indexed, compare_logical, 8, "e321"}, {indexed, compare_logical, 4, "5500 e355"},
    {indexed, store, 8, "e324"}, {indexed, store, 4, "5000 e350"},
    {indexed, store, 2, "4000 e370"}, {indexed, store, 1, "4200 e372"},
    {shift, move, 0, "eb0a eb0b eb0c eb0d eb1c eb1d ebdc ebdd ebde ebdf ec51 ec59 ec5d ecd8 ecd9"},
    {shift, move_and_test, 0, "ec55"}, {shift, compute, 0, "ec54 ec56 ec57"},
    {byte_in_memory, compare_logical, 1, "9500 eb55"},
    {byte_in_memory, store, 1, "9200 eb52"},
    {byte_in_memory, compute, 1, "9400 9600 9700 eb54 eb56"},
    {half_in_memory, store, 8, "e548"}, {half_in_memory, store, 4, "e54c"},
    {half_in_memory, compare, 8, "e558"}, {half_in_memory, compare, 4, "e55c"},
    {half_in_memory, compare_logical, 8, "e559"}, {half_in_memory, compare_logical, 4, "e55d"},
};
// clang-format on

unsigned opcode_of(std::uint64_t bytes) {
  const auto first = static_cast<unsigned>(bytes >> 56);
  if (first == 0xa5 || first == 0xa7 || (first >> 4 == 0xc && first % 2 == 0))
    return first << 8 | (bytes >> 48 & 15);
  if (first == 0xb2 || first == 0xb9 || first == 0xe5) return bytes >> 48;
  return first << 8 | (first == 0xe3 || first == 0xeb || first == 0xec ? bytes >> 16 & 0xff : 0);
}

const Group* group_of(unsigned opcode) {
  static const auto by_opcode = [] {
    std::map<unsigned, const Group*> all;
    for (const auto& group : groups) {
      for (const auto& each : split(group.opcodes, ' ')) all[std::stoul(each, nullptr, 16)] = &group;
    }
    return all;
  }();
  const auto found = by_opcode.find(opcode);
  return found != by_opcode.end() ? found->second : nullptr;
}

class FieldTranslator {
 public:
  FieldTranslator(std::uint64_t bytes, std::uint64_t pc, Operations& out)
      : bytes_(bytes), pc_(pc), out_(out) {}

  void run() {
    const auto opcode = opcode_of(bytes_);
    if (works_on_bits(opcode)) return;
    if (const auto* group = group_of(opcode)) return apply(*group);
    const auto mask = nibble(2);
    if (opcode == 0x0d00 || ((opcode == 0xa705 || opcode == 0xc005) && mask == 14)) return out_.call();
    if (opcode == 0xa705) return out_.constant(mask, pc_ + 4);
    if (opcode == 0x0700 || opcode == 0xa704 || opcode == 0xc004)
      return mask % 15 != 0 ? out_.test(condition_of(mask)) : void();
    if (opcode >> 2 == 0xec7c >> 2) {
      out_.compare_with(scratch, nibble(2), sign_extend(bytes_ >> 24, 8), opcode < 0xec7e ? 8 : 4,
                        opcode % 2 != 0);
      return out_.test(condition_of(nibble(3)), scratch);
    }
    if (opcode >> 1 == 0xec64 >> 1 || opcode >> 1 == 0xec76 >> 1)
      return out_.compare(scratch, nibble(2), nibble(3), opcode < 0xec76 ? 8 : 4, opcode % 2 != 0),
             out_.test(condition_of(nibble(8)), scratch);
    if (opcode == 0xb222) return out_.mix(nibble(6), flags);                               // ipm
    if (opcode == 0xb2b0) return out_.store(unrelated, base(), bytes_ >> 32 & 0xfff, 32);  // stfle
    if (opcode >> 10 == 0x8800 >> 10) return out_.mix(nibble(2), nibble(2));               // shifts in place
    if (opcode == 0xd200) return copy_memory();
    if (opcode == 0xeb04) return forget_several();
    if (opcode >> 8 == 0xb9) out_.forget(nibble(6));
    if (opcode >> 8 == 0xb9 || opcode >> 8 == 0xb3 || opcode >> 12 == 0xd) out_.forget(flags);
  }

 private:
  using Kind = Operation::Kind;

  // After a test under a mask, "all ones" and its opposite serve for one bit too.
  static Condition condition_of(unsigned mask) {
    if (mask == 8 || mask == 9 || mask == 14) return Condition::zero;
    if (mask == 7 || mask == 6 || mask == 1) return Condition::nonzero;
    // The bits stand for equal, low and high.
    constexpr Condition by_order[]{Condition::other,       Condition::greater, Condition::negative,
                                   Condition::other,       Condition::other,   Condition::nonnegative,
                                   Condition::not_greater, Condition::other};
    return by_order[mask / 2];
  }

  bool works_on_bits(unsigned opcode) {
    const auto target = nibble(2);
    const auto half = bytes_ >> 32 & 0xffff, whole = bytes_ >> 16 & 0xffffffff;
    if (opcode >> 2 == 0xa700 >> 2) {  // tmlh, tmll, tmhh, tmhl
      out_.mask(flags, target, half << 16 * (opcode % 4 ^ 1));
    } else if (opcode == 0x9100 || opcode == 0xeb51) {  // tm
      find_address(byte_in_memory);
      out_.load(scratch, more_scratch, 0, 1);
      out_.mask(flags, scratch, bytes_ >> 48 & 0xff);
    } else if (opcode >= 0xa504 && opcode <= 0xa50b) {  // nihh to nill, oihh to oill
      const auto place = 16 * (3 - opcode % 4);
      opcode < 0xa508 ? out_.mask(target, target, ~((half ^ 0xffff) << place))
                      : out_.logic_with(Kind::bit_or, target, target, half << place);
      out_.mask(flags, target, low_bits(16) << place);
    } else if (opcode == 0xc00b) {  // nilf
      out_.mask(target, target, whole);
      out_.copy(flags, target);
    } else if (opcode == 0xc007) {  // xilf
      out_.logic_with(Kind::bit_xor, target, target, whole);
      out_.mask(flags, target, low_bits(32));
    } else if ((opcode == 0x8800 || opcode == 0x8900) && nibble(4) == 0) {  // srl, sll
      opcode == 0x8800 ? out_.shift_right(target, target, half % 64, 4)
                       : out_.shift_left(target, target, half % 64, 4);
    } else if (opcode == 0x1a00) {  // ar
      out_.sum(target, target, nibble(3));
      out_.copy(flags, target);
    } else if (opcode == 0xec51 && (bytes_ >> 32 & 0x80) != 0) {  // risblg, with zeros
      const auto from_first = low_bits(32 - (bytes_ >> 40 & 31)),
                 after_last = low_bits(31 - (bytes_ >> 32 & 31));
      out_.rotate(target, nibble(3), bytes_ >> 24 & 63, 8);
      out_.mask(
          target, target,
          (from_first > after_last ? from_first & ~after_last : from_first | ~after_last) & low_bits(32));
    } else if ((opcode == 0xec55 || opcode == 0xec59) && (bytes_ >> 32 & 0x80) != 0) {  // risbg, with zeros
      const auto from_first = low_bits(64 - (bytes_ >> 40 & 63)),
                 after_last = low_bits(63 - (bytes_ >> 32 & 63));
      out_.rotate(target, nibble(3), bytes_ >> 24 & 63, 8);
      out_.mask(target, target,
                from_first > after_last ? from_first & ~after_last : from_first | ~after_last);
      if (opcode == 0xec55) out_.copy(flags, target);
    } else {
      return false;
    }
    return true;
  }

  unsigned nibble(unsigned index) const { return bytes_ >> (60 - 4 * index) & 15; }
  unsigned base(unsigned index = 4) const { return nibble(index) != 0 ? nibble(index) : always_zero; }

  void copy_memory() {
    const auto width = std::min<unsigned>((bytes_ >> 48 & 0xff) + 1, 64);
    out_.load(scratch, base(8), bytes_ >> 16 & 0xfff, width);
    out_.store(scratch, base(), bytes_ >> 32 & 0xfff, width);
  }

  void forget_several() {
    for (auto each = nibble(2); each <= nibble(3) && each < 15; ++each) out_.forget(each);
  }

  // Leaves it in more_scratch.
  void find_address(Form form) {
    if (form == relative) return out_.constant(more_scratch, pc_ + 2 * sign_extend(bytes_ >> 16, 32));
    const bool is_long = bytes_ >> 56 == 0xe3 || bytes_ >> 56 == 0xeb;
    out_.add(more_scratch, base(),
             (bytes_ >> 32 & 0xfff) + (is_long ? sign_extend(bytes_ >> 24, 8) << 12 : 0));
    if (form == indexed && nibble(3) != 0) out_.sum(more_scratch, more_scratch, nibble(3));
  }

  void apply(const Group& group) {
    const auto [form, effect, width, members] = group;
    const bool is_extended = bytes_ >> 56 == 0xb9;
    const unsigned target = nibble(is_extended ? 6 : 2);
    const auto number =
        form == long_immediate ? sign_extend(bytes_ >> 16, 32) : sign_extend(bytes_ >> 32, 16);
    unsigned source = scratch;
    if (form == in_register || form == three) {
      source = nibble(is_extended ? 7 : 3);
    } else if (form == shift) {
      out_.mix(scratch, nibble(3));
    } else if (form == immediate || form == long_immediate) {
      out_.constant(scratch, number);
    } else {
      find_address(form);
      if (form == byte_in_memory || form == half_in_memory) return apply_in_memory(group);
      if (effect == store) return out_.store(target, more_scratch, 0, width);
      effect == address ? out_.copy(scratch, more_scratch) : out_.load(scratch, more_scratch, 0, width);
    }
    if (group.compares()) return out_.compare(flags, target, source, width, effect == compare_logical);
    if (effect == choose) return out_.choose(target, condition_of(nibble(4)), source, target);
    effect == add       ? out_.add(target, target, number)
    : effect == compute ? out_.mix(target, form == three ? nibble(4) : target, source)
                        : out_.copy(target, source);
    if (effect != move && effect != address) out_.copy(flags, target);
  }

  void apply_in_memory(const Group& group) {
    if (group.effect == store) {
      out_.constant(scratch, group.form == byte_in_memory ? bytes_ >> 48 & 0xff : bytes_ >> 16 & 0xffff);
    } else {
      out_.load(scratch, more_scratch, 0, group.width);
      const auto number = group.form == byte_in_memory ? bytes_ >> 48 & 0xff : bytes_ >> 16 & 0xffff;
      group.compares()
          ? out_.compare_with(scratch, scratch, number, group.width, group.effect == compare_logical)
          : out_.logic_with(Kind::mix, scratch, scratch, number);
      out_.copy(flags, scratch);
    }
    if (!group.compares()) out_.store(scratch, more_scratch, 0, group.width);
  }

  std::uint64_t bytes_;
  std::uint64_t pc_;
  Operations& out_;
};

}  // namespace
}  // namespace s390

void translate_s390x(std::uint64_t bytes, std::uint64_t pc, Operations& out) {
  s390::FieldTranslator(bytes, pc, out).run();
}

}  // namespace rootsmith::cpu
