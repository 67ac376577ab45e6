#include <bit>

#include "cpu/decoders/operations_of.hpp"
#include "elf/bytes.hpp"

namespace rootsmith::cpu {
namespace a64 {
namespace {

// Register 31 is the stack pointer in an address, and else zero.
unsigned or_zero(std::uint32_t field) { return (field & 31) == 31 ? always_zero : field & 31; }

// Of and, orr, eor and ands.
Operation::Kind kind_of_logic(std::uint32_t word) {
  constexpr Operation::Kind kinds[]{Operation::Kind::bit_and, Operation::Kind::bit_or,
                                    Operation::Kind::bit_xor, Operation::Kind::bit_and};
  return kinds[word >> 29 & 3];
}

unsigned width_of_registers(std::uint32_t word) { return word >> 31 != 0 ? 8 : 4; }

// A run of ones, rotated within an element of 2 to 64 bits, which is repeated.
std::uint64_t logical_immediate(std::uint32_t word) {
  const unsigned size = std::bit_floor((word >> 16 & 64) | (~word >> 10 & 63) | 1);
  const unsigned turn = (word >> 16) % size;
  const auto run = low_bits((word >> 10) % size + 1);
  auto bits = turn == 0 ? run : (run >> turn | run << (size - turn)) & low_bits(size);
  for (auto filled = size; filled < 64; filled *= 2) bits |= bits << filled;
  return bits & low_bits(8 * width_of_registers(word));
}

// sbfm, bfm and ubfm, which stand for shifts and for moves of bit fields.
void translate_bit_field(std::uint32_t word, Operations& out) {
  const unsigned size = 8 * width_of_registers(word), turn = (word >> 16) % size, last = (word >> 10) % size;
  const auto field = last >= turn ? low_bits(last - turn + 1) : low_bits(last + 1) << (size - turn);
  const auto target = or_zero(word);
  out.rotate(scratch, or_zero(word >> 5), size - turn, size / 8);
  out.mask(scratch, scratch, field);
  if ((word >> 29 & 3) == 1) {
    out.mask(target, target, ~field);
    return out.logic(Operation::Kind::bit_or, target, target, scratch);
  }
  (word >> 29 & 3) == 0 && field == 1 ? out.mix(target, scratch) : out.copy(target, scratch);
}

void translate_immediate(std::uint32_t word, std::uint64_t pc, Operations& out) {
  const unsigned target = word & 31, source = word >> 5 & 31;
  const auto operation = word >> 29 & 3;
  switch (word >> 23 & 7) {
    case 0:
    case 1: {  // adr, adrp
      const auto offset = sign_extend((word >> 5 & 0x7ffff) << 2 | operation, 21);
      return out.constant(or_zero(target),
                          word >> 31 != 0 ? (pc & ~std::uint64_t{0xfff}) + (offset << 12) : pc + offset);
    }
    case 2: {  // add, sub
      const auto number = std::uint64_t{word >> 10 & 0xfff} << (word >> 22 & 1) * 12;
      if (operation == 1) out.mix(flags, source);
      if (operation == 3) out.compare_with(flags, source, number, width_of_registers(word));
      return out.add((operation & 1) != 0 ? or_zero(target) : target, source,
                     operation >= 2 ? -number : number);
    }
    case 4:  // and, orr, eor
      out.logic_with(kind_of_logic(word), scratch, or_zero(source), logical_immediate(word));
      if (operation == 3) out.copy(flags, scratch);
      return out.copy(operation == 3 ? or_zero(target) : target, scratch);
    case 5: {  // movn, movz, movk
      const auto place = (word >> 21 & 3) * 16;
      const auto number = std::uint64_t{word >> 5 & 0xffff} << place;
      if (operation != 3) return out.constant(or_zero(target), operation == 2 ? number : ~number);
      out.mask(or_zero(target), or_zero(target), ~(low_bits(16) << place));
      return out.logic_with(Operation::Kind::bit_or, or_zero(target), or_zero(target), number);
    }
    case 6:
      return translate_bit_field(word, out);
    default:
      return out.mix(or_zero(target), or_zero(source));
  }
}

void translate_registers(std::uint32_t word, Operations& out) {
  const auto target = or_zero(word), source = or_zero(word >> 5), other = or_zero(word >> 16);
  if ((word & 0x7fe0ffe0) == 0x2a0003e0) return out.copy(target, other);
  if ((word & 0x7fe0fc00) == 0x0b000000) return out.sum(target, source, other);
  if ((word & 0x1fe00000) == 0x1a800000) {  // csel, csinc, csinv, csneg
    const bool inverts = (word & 0x40000000) != 0;
    inverts ? out.logic_with(Operation::Kind::bit_xor, scratch, other, low_bits(64))
            : out.copy(scratch, other);
    out.add(scratch, scratch, word >> 10 & 1);
    return out.choose(target, condition_of_arm(word >> 12), source, scratch);
  }
  if ((word & 0x7fe0fc00) == 0x6b000000) {  // cmp, subs
    out.compare(flags, source, other, width_of_registers(word));
    if ((word & 31) != 31) out.mix(target, source, other);
    return;
  }
  if ((word & 0x1fe00000) == 0x1a400000) {  // ccmp
    out.mix(flags, flags, source);
    return out.mix(flags, flags, (word & 0x800) != 0 ? always_zero : other);
  }
  if ((word & 0x1f000000) == 0x0a000000) {
    const auto width = width_of_registers(word), count = word >> 10 & 63;
    (word >> 22 & 3) == 0 ? out.shift_left(scratch, other, count, width)
                          : out.shift_right(scratch, other, count, width);
    if ((word & 0x00200000) != 0)
      out.logic_with(Operation::Kind::bit_xor, scratch, scratch, low_bits(8 * width));
    out.logic(kind_of_logic(word), scratch, source, scratch);
    if ((word >> 29 & 3) == 3) out.copy(flags, scratch);
    return out.copy(target, scratch);
  }
  if ((word & 0x3f000000) == 0x2b000000) out.mix(flags, source, other);
  out.mix(target, source, (word & 0x5fe00000) == 0x5ac00000 ? always_zero : other);
}

void translate_transfer(std::uint32_t word, std::uint64_t pc, Operations& out) {
  const bool is_vector = (word & 0x04000000) != 0;
  const unsigned base = word >> 5 & 31;
  const auto move = [&](bool loads, std::uint32_t field, unsigned from, std::uint64_t offset,
                        unsigned width) {
    if (!loads) return out.store(is_vector ? unrelated : or_zero(field), from, offset, width);
    if (!is_vector) out.load(or_zero(field), from, offset, width);
  };
  if ((word & 0x3b000000) == 0x18000000)
    return move(word >> 30 != 3, word, always_zero, pc + sign_extend(word >> 5, 19) * 4,
                word >> 30 == 1 ? 8 : 4);
  if ((word & 0x3a000000) == 0x28000000) {  // pairs
    const unsigned width = is_vector ? 4U << (word >> 30) : word >> 31 != 0 ? 8 : 4;
    const auto offset = sign_extend(word >> 15, 7) * width;
    const auto mode = word >> 23 & 3;
    out.add(scratch, base, mode == 1 ? 0 : offset);
    if (mode % 2 != 0) out.add(base, base, offset);
    move((word & 0x00400000) != 0, word, scratch, 0, width);
    return move((word & 0x00400000) != 0, word >> 10, scratch, width, width);
  }
  const bool loads = (word >> 22 & (is_vector ? 1 : 3)) != 0;
  const unsigned width = is_vector && (word & 0x00800000) != 0 ? 16 : 1U << (word >> 30);
  if (!is_vector && word >> 30 == 3 && (word & 0x38c00000) == 0x38800000) return;  // prfm
  if ((word & 0x3b000000) == 0x39000000)
    return move(loads, word, base, std::uint64_t{word >> 10 & 0xfff} * width, width);
  if ((word & 0x3b200000) == 0x38000000) {
    const auto offset = sign_extend(word >> 12, 9);
    const auto mode = word >> 10 & 3;
    move(loads, word, base, mode == 1 ? 0 : offset, width);
    if (mode % 2 != 0) out.add(base, base, offset);
  } else if ((word & 0x3fa0fc00) == 0x0880fc00) {  // ldar, stlr
    move((word & 0x00400000) != 0, word, base, 0, width);
  } else if ((word & 0xffe00c00) == 0xf8600800) {  // a pointer from a table
    out.shift_left(scratch, or_zero(word >> 16), (word & 0x1000) != 0 ? 3 : 0, 8);
    out.sum(scratch, base, scratch);
    out.forget(or_zero(word));
  } else if (loads && !is_vector) {
    out.forget(or_zero(word));
  }
}

void translate_branch(std::uint32_t word, Operations& out) {
  if (word >> 26 == 0x25 || (word & 0xfefff000) == 0xd63f0000) return out.call();
  const auto condition = (word & 0x01000000) != 0 ? Condition::nonzero : Condition::zero;
  if ((word & 0x7e000000) == 0x34000000) return out.test(condition, or_zero(word));  // cbz
  if ((word & 0x7e000000) == 0x36000000) {                                           // tbz
    out.mask(scratch, or_zero(word), bit((word >> 26 & 32) | (word >> 19 & 31)));
    return out.test(condition, scratch);
  }
  if (word >> 24 == 0x54) return out.test(condition_of_arm(word));
  if (word >> 20 == 0xd53) out.forget(or_zero(word));  // mrs
}

}  // namespace
}  // namespace a64

void translate_aarch64(std::uint32_t word, std::uint64_t pc, Operations& out) {
  if ((word & 0x1c000000) == 0x10000000) return a64::translate_immediate(word, pc, out);
  if ((word & 0x1c000000) == 0x14000000) return a64::translate_branch(word, out);
  if ((word & 0x0a000000) == 0x08000000) return a64::translate_transfer(word, pc, out);
  if ((word & 0x0e000000) == 0x0a000000) return a64::translate_registers(word, out);
  if ((word & 0xff203c00) == 0x1e202000 || (word & 0xff200c00) == 0x1e200400)
    out.forget(flags);  // fcmp, fccmp
}

}  // namespace rootsmith::cpu
