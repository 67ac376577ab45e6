#pragma once

#include <cstdint>
#include <vector>

// What instructions do to registers and memory, in just enough detail to see where a value goes.
namespace rootsmith::cpu {

// A machine's own registers are 0 to 31.
using Register = std::uint8_t;
// PowerPC has eight sets of flags.
inline constexpr Register flags = 32, scratch = 40, more_scratch = 41, always_zero = 42, unrelated = 43,
                          register_count = 44;

struct Operation {
  enum class Kind : std::uint8_t { add, sum, mix, choose, load, store, test, call };

  Kind kind = Kind::add;
  Register target = scratch;
  Register source = always_zero;
  Register other = always_zero;
  std::uint8_t width = 0;
  std::uint64_t number = 0;
};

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
  // The target becomes one of the two, by the flags.
  void choose(unsigned target, unsigned source, unsigned other) { push(Kind::choose, target, source, other); }
  void load(unsigned target, unsigned base, std::uint64_t offset, unsigned width) {
    push(Kind::load, target, base, 0, width, offset);
  }
  void store(unsigned value, unsigned base, std::uint64_t offset, unsigned width) {
    push(Kind::store, value, base, 0, width, offset);
  }
  // Whether the instruction branches, or runs at all, depends on it.
  void test(unsigned source = flags) { push(Kind::test, scratch, source, 0); }
  void call() { push(Kind::call, scratch, always_zero, 0); }

  std::vector<Operation> all;

 private:
  void push(Kind kind, unsigned target, unsigned source, unsigned other, unsigned width = 0,
            std::uint64_t number = 0) {
    all.push_back({kind, static_cast<Register>(target == always_zero ? more_scratch : target),
                   static_cast<Register>(source), static_cast<Register>(other),
                   static_cast<std::uint8_t>(width), number});
    if (kind == Kind::store) all.back().target = static_cast<Register>(target);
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
