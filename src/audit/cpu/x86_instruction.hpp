#pragma once

#include "audit/cpu/decoder.hpp"

namespace rootsmith::audit::cpu::x86 {

enum class Encoding { legacy, vex, evex, amd_xop };

// The parts of one instruction in 64-bit mode.
struct Instruction {
  // 0 if the bytes are no instruction.
  unsigned size = 0;
  Encoding encoding = Encoding::legacy;
  // 0 for one-byte opcodes, 1 for 0F, 2 for 0F38, 3 for 0F3A, and VEX's numbers beyond.
  unsigned map = 0;
  unsigned opcode = 0;
  // The prefix that picks among instructions: 0, 0x66, 0xf3 or 0xf2.
  unsigned prefix = 0;
  bool wide = false;
  bool long_vector = false;
  unsigned modrm = 0;
  // Sign-extended; only the one that is relative to the next instruction is kept.
  std::uint64_t rip_offset = 0;
  std::uint64_t immediate = 0;

  unsigned extension() const { return modrm >> 3 & 7; }
  bool on_register() const { return modrm >= 0xc0; }
};

Instruction parse(const Code& code, std::uint64_t address);
// What it needs beyond the first x86-64 CPUs.
Features needs_of(const Instruction& instruction);
std::string name_of(const Instruction& instruction);

}  // namespace rootsmith::audit::cpu::x86
