#include "cpu/decoders/operations_of.hpp"
#include "elf/bytes.hpp"

namespace rootsmith::cpu {
namespace a64 {
namespace {

// Register 31 is the stack pointer in an address, and else zero.
unsigned or_zero(std::uint32_t field) { return (field & 31) == 31 ? always_zero : field & 31; }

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
      if ((operation & 1) != 0) out.mix(flags, source);
      return out.add((operation & 1) != 0 ? or_zero(target) : target, source,
                     operation >= 2 ? -number : number);
    }
    case 4:  // and, orr, eor
      if (operation == 3) out.mix(flags, or_zero(source));
      return out.mix(operation == 3 ? or_zero(target) : target, or_zero(source));
    case 5:  // movn, movz, movk
      if (operation == 2)
        return out.constant(or_zero(target), std::uint64_t{word >> 5 & 0xffff} << (word >> 21 & 3) * 16);
      return out.mix(or_zero(target), operation == 3 ? or_zero(target) : always_zero);
    default:  // bit fields, of which bfm keeps some of its target
      return out.mix(or_zero(target), or_zero(source), operation == 1 ? or_zero(target) : always_zero);
  }
}

void translate_registers(std::uint32_t word, Operations& out) {
  const auto target = or_zero(word), source = or_zero(word >> 5), other = or_zero(word >> 16);
  if ((word & 0x7fe0ffe0) == 0x2a0003e0) return out.copy(target, other);
  if ((word & 0x7fe0fc00) == 0x0b000000) return out.sum(target, source, other);
  if ((word & 0x1fe00000) == 0x1a800000) return out.choose(target, source, other);
  if ((word & 0x1fe00000) == 0x1a400000) {  // ccmp
    out.mix(flags, flags, source);
    return out.mix(flags, flags, (word & 0x800) != 0 ? always_zero : other);
  }
  const bool is_logic = (word & 0x1f000000) == 0x0a000000;
  const bool sets_flags = is_logic ? (word >> 29 & 3) == 3 : (word & 0x3f000000) == 0x2b000000;
  if (sets_flags) out.mix(flags, source, other);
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
  } else if (loads && !is_vector) {
    out.forget(or_zero(word));
  }
}

void translate_branch(std::uint32_t word, Operations& out) {
  if (word >> 26 == 0x25 || (word & 0xfefff000) == 0xd63f0000) return out.call();
  if ((word & 0x7c000000) == 0x34000000) return out.test(or_zero(word));
  if (word >> 24 == 0x54) return out.test();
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
