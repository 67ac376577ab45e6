#pragma once

#include <cstdint>
#include <vector>

// An intermediate representation: what instructions do to registers and memory, in just enough detail to see
// where each bit of a value goes. The flags are a register that is 0 when a comparison finds its two sides
// equal. So x86's `cmp $4, %eax; jne` is:
//
//     scratch = 4;  flags = compare eax, scratch;  test flags, if nonzero
namespace rootsmith::cpu {

// A machine's own registers are 0 to 31.
using Register = std::uint8_t;
// PowerPC has eight sets of flags.
inline constexpr Register flags = 32, scratch = 40, more_scratch = 41, mask_scratch = 42, always_zero = 43,
                          unrelated = 44, register_count = 45;

// After a comparison, `negative` says that the left side is less. The last four take both sides as unsigned.
enum class Condition : std::uint8_t {
  other,
  zero,
  nonzero,
  negative,
  nonnegative,
  greater,
  not_greater,
  below,
  not_below,
  above,
  not_above
};

constexpr std::uint64_t low_bits(unsigned count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

// To the left, within the lowest `size` bits.
constexpr std::uint64_t rotated_bits(std::uint64_t bits, unsigned count, unsigned size) {
  bits &= low_bits(size);
  return count == 0 ? bits : (bits << count | bits >> (size - count)) & low_bits(size);
}

struct Operation {
  enum class Kind : std::uint8_t {
    add,
    sum,
    mix,
    bit_and,
    bit_or,
    bit_xor,
    compare,
    compare_unsigned,
    rotate,
    choose,
    load,
    store,
    test,
    call
  };

  Kind kind = Kind::add;
  Register target = scratch;
  Register source = always_zero;
  Register other = always_zero;
  std::uint8_t width = 0;
  Condition condition = Condition::other;
  std::uint64_t number = 0;
};

inline bool is_comparison(Operation::Kind kind) {
  return kind == Operation::Kind::compare || kind == Operation::Kind::compare_unsigned;
}

class Operations {
 public:
  using Kind = Operation::Kind;

  void add(unsigned target, unsigned source, std::uint64_t number) {
    push(Kind::add, target, source, 0, 0, number);
  }
  void copy(unsigned target, unsigned source) { add(target, source, 0); }
  void constant(unsigned target, std::uint64_t number) { add(target, always_zero, number); }
  void forget(unsigned target) { copy(target, unrelated); }
  void sum(unsigned target, unsigned source, unsigned other) { push(Kind::sum, target, source, other); }
  // The target depends on both, in any other way.
  void mix(unsigned target, unsigned source, unsigned other = always_zero) {
    push(Kind::mix, target, source, other);
  }
  // `kind` is bit_and, bit_or or bit_xor.
  void logic(Kind kind, unsigned target, unsigned source, unsigned other) {
    push(kind, target, source, other);
  }
  void logic_with(Kind kind, unsigned target, unsigned source, std::uint64_t number) {
    constant(mask_scratch, number);
    push(kind, target, source, mask_scratch);
  }
  // As bit_xor, but a test can also ask which side is greater. On IBM's machines it is the comparison that is
  // unsigned, and elsewhere the condition.
  void compare(unsigned target, unsigned left, unsigned right, unsigned width, bool is_unsigned = false) {
    push(is_unsigned ? Kind::compare_unsigned : Kind::compare, target, left, right, width);
  }
  void compare_with(unsigned target, unsigned left, std::uint64_t number, unsigned width,
                    bool is_unsigned = false) {
    constant(mask_scratch, number);
    compare(target, left, mask_scratch, width, is_unsigned);
  }
  void mask(unsigned target, unsigned source, std::uint64_t bits) {
    logic_with(Kind::bit_and, target, source, bits);
  }
  // To the left, within the lowest `width` bytes.
  void rotate(unsigned target, unsigned source, unsigned count, unsigned width) {
    push(Kind::rotate, target, source, 0, width, count % (8 * width));
  }
  void shift_left(unsigned target, unsigned source, unsigned count, unsigned width) {
    rotate(target, source, count, width);
    mask(target, target, low_bits(8 * width) & ~low_bits(count));
  }
  void shift_right(unsigned target, unsigned source, unsigned count, unsigned width) {
    rotate(target, source, 8 * width - count % (8 * width), width);
    mask(target, target, low_bits(8 * width - count % (8 * width)));
  }
  // The target becomes the first if the flags meet the condition, and else the second.
  void choose(unsigned target, Condition condition, unsigned first, unsigned second) {
    push(Kind::choose, target, first, second);
    all.back().condition = condition;
  }
  void load(unsigned target, unsigned base, std::uint64_t offset, unsigned width) {
    push(Kind::load, target, base, 0, width, offset);
  }
  void store(unsigned value, unsigned base, std::uint64_t offset, unsigned width) {
    push(Kind::store, value, base, 0, width, offset);
  }
  // The instruction branches, or runs at all, only if the source meets the condition.
  void test(Condition condition, unsigned source = flags) {
    push(Kind::test, scratch, source, 0);
    all.back().condition = condition;
  }
  void call() { push(Kind::call, scratch, always_zero, 0); }

  std::vector<Operation> all;

 private:
  void push(Kind kind, unsigned target, unsigned source, unsigned other, unsigned width = 0,
            std::uint64_t number = 0) {
    const bool is_lost = kind != Kind::store && (target == always_zero || target == unrelated);
    all.push_back({kind, static_cast<Register>(is_lost ? more_scratch : target),
                   static_cast<Register>(source), static_cast<Register>(other),
                   static_cast<std::uint8_t>(width), Condition::other, number});
  }
};

struct Convention {
  Register stack = 0;
  Register result = 0;
  // The bytes that a call itself puts on the stack.
  unsigned return_address = 0;
  std::vector<Register> arguments;
};

}  // namespace rootsmith::cpu
