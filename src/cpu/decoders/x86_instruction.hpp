#pragma once

#include "cpu/decoder.hpp"

namespace rootsmith::cpu::x86 {

enum class Encoding { legacy, vex, evex, amd_xop };

// The parts of one instruction that its length and the flow of control need.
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
  // The bits that give the length of its vectors. With EVEX, the one that says how it rounds is among them.
  unsigned vector_length = 0;
  unsigned modrm = 0;
  // Both are sign-extended. Only a displacement of 32 bits is kept.
  std::uint64_t displacement = 0;
  std::uint64_t immediate = 0;

  unsigned extension() const { return modrm >> 3 & 7; }
  // Of the one-byte opcodes, all but sahf, lahf, fisttp and the starts of transactions are as old as the
  // architecture.
  bool may_be_new() const {
    return map != 0 || opcode >> 1 == 0x9e >> 1 || opcode >> 3 == 0xd8 >> 3 ||
           (opcode >> 1 == 0xc6 >> 1 && modrm == 0xf8);
  }
  bool on_register() const { return modrm >= 0xc0; }
};

// What it needs beyond the Pentium Pro.
Features needs_of(const Instruction& instruction, const Code& code, std::uint64_t address, bool is_64);
std::string name_of(const Code& code, std::uint64_t address, bool is_64);
void translate(const Code& code, std::uint64_t address, bool is_64, Operations& out);

}  // namespace rootsmith::cpu::x86
