#pragma once

#include <memory>

#include "cpu/decoder.hpp"

// Each adds what one instruction does. What it does not know leaves its likely target unrelated to anything.
namespace rootsmith::cpu {

// By the four bits that ARM and aarch64 give a condition.
inline Condition condition_of_arm(unsigned code) {
  using enum Condition;
  constexpr Condition all[]{zero,  nonzero,   not_below,   below,    negative, nonnegative, other, other,
                            above, not_above, nonnegative, negative, greater,  not_greater, other, other};
  return all[code & 15];
}

void translate_aarch64(std::uint32_t word, std::uint64_t pc, Operations& out);
// The instruction's bytes, from the top of the number down.
void translate_s390x(std::uint64_t bytes, std::uint64_t pc, Operations& out);

// Takes the instructions in their order, as Thumb's `it` bears on those after it.
class ArmTranslator {
 public:
  ArmTranslator();
  ~ArmTranslator();
  void translate(const Code& code, std::uint64_t address, Operations& out);

 private:
  struct Capstone;
  std::unique_ptr<Capstone> capstone_;
};

}  // namespace rootsmith::cpu
