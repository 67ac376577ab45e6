#pragma once

#include "cpu/decoder.hpp"

namespace rootsmith::cpu::arm {

// What an instruction needs beyond ARMv5TE, and its name.
Pattern classify_arm(std::uint32_t word);
Pattern classify_narrow_thumb(std::uint32_t half);
// The first halfword is the high one.
Pattern classify_wide_thumb(std::uint32_t word);

}  // namespace rootsmith::cpu::arm
