#pragma once

#include <Zydis/Zydis.h>

#include "cpu/decoder.hpp"

namespace rootsmith::cpu::x86 {

struct Decoded {
  Decoded(const Code& code, std::uint64_t address, bool is_64, bool with_operands) {
    ZydisDecoder decoder;
    ZydisDecoderInit(&decoder, is_64 ? ZYDIS_MACHINE_MODE_LONG_64 : ZYDIS_MACHINE_MODE_LEGACY_32,
                     is_64 ? ZYDIS_STACK_WIDTH_64 : ZYDIS_STACK_WIDTH_32);
    const auto bytes = code.bytes.substr(address - code.start);
    ZydisDecoderContext context;
    is_valid = ZYAN_SUCCESS(
        ZydisDecoderDecodeInstruction(&decoder, &context, bytes.data(), bytes.size(), &instruction));
    if (is_valid && with_operands)
      is_valid = ZYAN_SUCCESS(
          ZydisDecoderDecodeOperands(&decoder, &context, &instruction, operands, instruction.operand_count));
  }

  bool is_valid;
  ZydisDecodedInstruction instruction;
  ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
};

}  // namespace rootsmith::cpu::x86
