#include <bit>
#include <span>

#include "cpu/decoders/x86_instruction.hpp"
#include "cpu/decoders/zydis.hpp"

namespace rootsmith::cpu::x86 {
namespace {

constexpr Register stack_pointer = 4, frame_pointer = 5, first_vector = 16;

class Translator {
 public:
  Translator(const Code& code, std::uint64_t address, bool is_64, Operations& out)
      : code_(code),
        decoded_(code, address, is_64, true),
        it_(decoded_.instruction),
        next_(address + it_.length),
        word_(is_64 ? 8 : 4),
        out_(out) {}

  void run() {
    if (!decoded_.is_valid) return;
    const auto& first = decoded_.operands[0];
    const auto& second = decoded_.operands[1];
    const auto category = it_.meta.category;
    if (category == ZYDIS_CATEGORY_COND_BR) return out_.test(condition());
    const bool branches = category == ZYDIS_CATEGORY_CALL || category == ZYDIS_CATEGORY_UNCOND_BR;
    if (branches && first.type == ZYDIS_OPERAND_TYPE_MEMORY) read(first, scratch);
    if (category == ZYDIS_CATEGORY_CALL) return call();
    if (category == ZYDIS_CATEGORY_UNCOND_BR || category == ZYDIS_CATEGORY_RET ||
        category == ZYDIS_CATEGORY_WIDENOP || it_.mnemonic == ZYDIS_MNEMONIC_CDQE)
      return;
    if (category == ZYDIS_CATEGORY_DATAXFER && it_.operand_count == 2 && it_.mnemonic != ZYDIS_MNEMONIC_XCHG)
      return write(first, read(second, scratch));
    if (it_.mnemonic == ZYDIS_MNEMONIC_XCHG && first.type == ZYDIS_OPERAND_TYPE_REGISTER && first.size >= 32)
      return exchange(first, second);
    if (category == ZYDIS_CATEGORY_CMOV)
      return out_.choose(number_of(first.reg.value), condition(), read(second, scratch),
                         number_of(first.reg.value));
    if (category == ZYDIS_CATEGORY_SETCC) return set_by_flags(first);
    if (!moves_address(first, second) && !works_on_bits(first, second) && !counts(first, second)) mix_all();
  }

 private:
  static Register number_of(ZydisRegister given) {
    const auto whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, given);
    if (whole >= ZYDIS_REGISTER_RAX && whole <= ZYDIS_REGISTER_R15) return whole - ZYDIS_REGISTER_RAX;
    if (whole >= ZYDIS_REGISTER_ZMM0 && whole <= ZYDIS_REGISTER_ZMM15)
      return first_vector + (whole - ZYDIS_REGISTER_ZMM0);
    return given >= ZYDIS_REGISTER_FLAGS && given <= ZYDIS_REGISTER_RFLAGS ? flags : unrelated;
  }

  // The last four bits of the opcode of jcc, setcc and cmovcc say which.
  Condition condition() const {
    using enum Condition;
    constexpr Condition all[]{other,     other,       below,       not_below,   zero,  nonzero,
                              not_above, above,       negative,    nonnegative, other, other,
                              negative,  nonnegative, not_greater, greater};
    return it_.opcode >> 4 == 0xe ? other : all[it_.opcode & 15];
  }

  static bool is_high_byte(const ZydisDecodedOperand& operand) {
    return operand.type == ZYDIS_OPERAND_TYPE_REGISTER && operand.reg.value >= ZYDIS_REGISTER_AH &&
           operand.reg.value <= ZYDIS_REGISTER_BH;
  }

  static bool is_same_register(const ZydisDecodedOperand& first, const ZydisDecodedOperand& second) {
    return first.type == ZYDIS_OPERAND_TYPE_REGISTER && second.type == ZYDIS_OPERAND_TYPE_REGISTER &&
           first.reg.value == second.reg.value;
  }

  std::pair<Register, std::uint64_t> place_of(const ZydisDecodedOperand& operand) {
    const auto& memory = operand.mem;
    const auto offset = static_cast<std::uint64_t>(memory.disp.value);
    if (memory.segment == ZYDIS_REGISTER_FS || memory.segment == ZYDIS_REGISTER_GS) return {unrelated, 0};
    if (memory.base == ZYDIS_REGISTER_RIP) return {always_zero, next_ + offset};
    const auto base = memory.base == ZYDIS_REGISTER_NONE ? always_zero : number_of(memory.base);
    if (memory.index == ZYDIS_REGISTER_NONE) return {base, offset};
    out_.shift_left(more_scratch, number_of(memory.index), std::countr_zero(unsigned{memory.scale}), word_);
    out_.sum(more_scratch, base, more_scratch);
    if (it_.mnemonic == ZYDIS_MNEMONIC_LEA) return {more_scratch, offset};
    out_.mix(more_scratch, more_scratch);
    return {more_scratch, 0};
  }

  Register read(const ZydisDecodedOperand& operand, Register spare) {
    if (operand.type == ZYDIS_OPERAND_TYPE_REGISTER) {
      if (operand.size > 16) return number_of(operand.reg.value);
      out_.rotate(spare, number_of(operand.reg.value), is_high_byte(operand) ? 24 : 0, 4);
      out_.mask(spare, spare, low_bits(operand.size));
    } else if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY) {
      const auto [base, offset] = place_of(operand);
      out_.load(spare, base, offset, std::min(operand.size / 8, 64));
    } else {
      out_.constant(spare, operand.imm.value.u);
    }
    return spare;
  }

  void write(const ZydisDecodedOperand& operand, Register value) {
    if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY) {
      const auto [base, offset] = place_of(operand);
      out_.store(value, base, offset, std::min(operand.size / 8, 64));
    } else if (const auto target = number_of(operand.reg.value); target != unrelated) {
      out_.copy(target, value);
    }
  }

  // Clang's cpuid.h takes ebx with it.
  void exchange(const ZydisDecodedOperand& first, const ZydisDecodedOperand& second) {
    out_.copy(scratch, read(second, scratch));
    write(second, number_of(first.reg.value));
    write(first, scratch);
  }

  // Position-independent code for i386 learns its address from `mov (%esp), REG; ret`, or from `call next;
  // pop`.
  void call() {
    const auto& target = decoded_.operands[0];
    const bool is_direct = word_ == 4 && target.type == ZYDIS_OPERAND_TYPE_IMMEDIATE;
    const auto thunk =
        is_direct ? code_.number(static_cast<std::uint32_t>(next_ + target.imm.value.u), 4) : 0;
    if ((thunk & 0xffffc7ff) == 0xc324048b) return out_.constant(thunk >> 11 & 7, next_);
    if (!is_direct || target.imm.value.u != 0) return out_.call();
    out_.constant(scratch, next_);
    push(scratch);
  }

  void push(Register value) {
    out_.store(value, stack_pointer, -word_, word_);
    out_.add(stack_pointer, stack_pointer, -word_);
  }

  void pop(Register target) {
    out_.load(target, stack_pointer, 0, word_);
    out_.add(stack_pointer, stack_pointer, word_);
  }

  // Those that keep an address an address.
  bool moves_address(const ZydisDecodedOperand& first, const ZydisDecodedOperand& second) {
    const bool to_register = it_.operand_count_visible > 0 && first.type == ZYDIS_OPERAND_TYPE_REGISTER;
    const auto target = to_register ? number_of(first.reg.value) : unrelated;
    const auto mnemonic = it_.mnemonic;
    const bool subtracts = mnemonic == ZYDIS_MNEMONIC_SUB;
    if (target == unrelated && mnemonic != ZYDIS_MNEMONIC_PUSH && mnemonic != ZYDIS_MNEMONIC_LEAVE)
      return false;
    if (mnemonic == ZYDIS_MNEMONIC_PUSH) {
      push(read(first, scratch));
    } else if (mnemonic == ZYDIS_MNEMONIC_LEAVE) {
      out_.copy(stack_pointer, frame_pointer);
      pop(frame_pointer);
    } else if (mnemonic == ZYDIS_MNEMONIC_POP) {
      pop(target);
    } else if (mnemonic == ZYDIS_MNEMONIC_LEA) {
      const auto [base, offset] = place_of(second);
      out_.add(target, base, offset);
    } else if ((mnemonic == ZYDIS_MNEMONIC_ADD || subtracts) && second.type == ZYDIS_OPERAND_TYPE_IMMEDIATE) {
      if (subtracts) out_.compare_with(flags, target, second.imm.value.u, first.size / 8);
      out_.add(target, target, subtracts ? -second.imm.value.u : second.imm.value.u);
      if (!subtracts) out_.mix(flags, target);
    } else if ((mnemonic == ZYDIS_MNEMONIC_XOR || mnemonic == ZYDIS_MNEMONIC_PXOR || subtracts) &&
               is_same_register(first, second)) {
      out_.constant(target, 0);
      if (target < first_vector) out_.forget(flags);
    } else {
      return false;
    }
    return true;
  }

  void set_by_flags(const ZydisDecodedOperand& target) {
    out_.constant(scratch, 1);
    out_.choose(scratch, condition(), scratch, always_zero);
    write(target, scratch);
  }

  bool works_on_bits(const ZydisDecodedOperand& first, const ZydisDecodedOperand& second) {
    using Kind = Operation::Kind;
    const auto mnemonic = it_.mnemonic;
    const bool by_number = it_.operand_count > 1 && second.type == ZYDIS_OPERAND_TYPE_IMMEDIATE;
    const bool only_tests = mnemonic == ZYDIS_MNEMONIC_TEST || mnemonic == ZYDIS_MNEMONIC_CMP;
    const auto kind = mnemonic == ZYDIS_MNEMONIC_AND || mnemonic == ZYDIS_MNEMONIC_TEST  ? Kind::bit_and
                      : mnemonic == ZYDIS_MNEMONIC_XOR || mnemonic == ZYDIS_MNEMONIC_CMP ? Kind::bit_xor
                      : mnemonic == ZYDIS_MNEMONIC_OR                                    ? Kind::bit_or
                                                                                         : Kind::mix;
    const unsigned width = first.size / 8, count = by_number ? second.imm.value.u % 64 : 0;
    if (kind != Kind::mix && by_number && !only_tests && first.type == ZYDIS_OPERAND_TYPE_REGISTER &&
        width < 4) {
      // The rest of the register stays.
      const auto target = number_of(first.reg.value);
      const auto place = is_high_byte(first) ? 8 : 0;
      const auto part = low_bits(first.size) << place;
      out_.logic_with(kind, target, target,
                      (second.imm.value.u << place & part) | (kind == Kind::bit_and ? ~part : 0));
      out_.mask(flags, target, part);
      return true;
    }
    if (kind != Kind::mix) {
      const auto left = read(first, scratch), right = read(second, more_scratch);
      if (mnemonic == ZYDIS_MNEMONIC_CMP)
        out_.compare(scratch, left, right, width);
      else if (only_tests && is_same_register(first, second))
        out_.compare(scratch, left, always_zero, width);
      else
        out_.logic(kind, scratch, left, right);
    } else if (mnemonic == ZYDIS_MNEMONIC_NOT) {
      out_.logic_with(Kind::bit_xor, scratch, read(first, scratch), low_bits(first.size));
      write(first, scratch);
      return true;
    } else if (mnemonic == ZYDIS_MNEMONIC_NEG) {
      const auto source = read(first, scratch);
      out_.compare(flags, always_zero, source, width);
      out_.logic_with(Kind::bit_xor, scratch, source, low_bits(64));
      out_.add(scratch, scratch, 1);
      write(first, scratch);
      return true;
    } else if (by_number && mnemonic == ZYDIS_MNEMONIC_BT) {
      // The carry flag gets the bit, as it would from taking the bit from 0.
      out_.mask(scratch, read(first, scratch), bit(count));
      out_.compare(flags, always_zero, scratch, 8);
      return true;
    } else if (by_number && mnemonic == ZYDIS_MNEMONIC_SHL) {
      out_.shift_left(scratch, read(first, scratch), count, width);
    } else if (by_number && (mnemonic == ZYDIS_MNEMONIC_SHR || mnemonic == ZYDIS_MNEMONIC_SAR)) {
      const auto source = read(first, scratch);
      // The carry flag gets the last bit to go.
      out_.mask(flags, source, ~low_bits(count - 1));
      out_.shift_right(scratch, source, count, width);
      if (mnemonic == ZYDIS_MNEMONIC_SAR && count + 1 == first.size) out_.mix(scratch, scratch);
      write(first, scratch);
      return true;
    } else if (mnemonic == ZYDIS_MNEMONIC_ADD) {
      const auto left = read(first, scratch);
      out_.sum(scratch, left, read(second, more_scratch));
    } else {
      return false;
    }
    out_.copy(flags, scratch);
    if (!only_tests) write(first, scratch);
    return true;
  }

  // Those that add or take 1, or the carry flag.
  bool counts(const ZydisDecodedOperand& first, const ZydisDecodedOperand& second) {
    const auto mnemonic = it_.mnemonic;
    const bool takes = mnemonic == ZYDIS_MNEMONIC_DEC || mnemonic == ZYDIS_MNEMONIC_SBB;
    const bool carries = mnemonic == ZYDIS_MNEMONIC_ADC || mnemonic == ZYDIS_MNEMONIC_SBB;
    if ((!takes && !carries && mnemonic != ZYDIS_MNEMONIC_INC) || first.type != ZYDIS_OPERAND_TYPE_REGISTER ||
        first.size < 32)
      return false;
    const auto target = number_of(first.reg.value);
    const bool cancels = carries && takes && is_same_register(first, second);
    if (carries && !cancels && second.type != ZYDIS_OPERAND_TYPE_IMMEDIATE) return false;
    const std::uint64_t one = takes ? -1 : 1;
    if (!carries) {
      out_.compare_with(flags, target, -one, first.size / 8);
      out_.add(target, target, one);
      return true;
    }
    cancels ? out_.constant(more_scratch, 0) : out_.add(more_scratch, target, one * second.imm.value.u);
    out_.add(scratch, more_scratch, one);
    out_.choose(target, Condition::below, scratch, more_scratch);
    out_.mix(flags, target);
    return true;
  }

  void mix_all() {
    const std::span operands(decoded_.operands, it_.operand_count);
    out_.constant(scratch, 0);
    for (const auto& operand : operands) {
      // Shifts count as reading the flags, as a shift by 0 keeps them.
      const bool keeps_flags = operand.type == ZYDIS_OPERAND_TYPE_REGISTER &&
                               number_of(operand.reg.value) == flags &&
                               (it_.cpu_flags == nullptr || it_.cpu_flags->tested == 0);
      if ((operand.actions & ZYDIS_OPERAND_ACTION_MASK_READ) != 0 && !keeps_flags &&
          operand.type != ZYDIS_OPERAND_TYPE_IMMEDIATE)
        out_.mix(scratch, scratch, read(operand, more_scratch));
    }
    for (const auto& operand : operands) {
      if ((operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0) write(operand, scratch);
    }
  }

  const Code& code_;
  const Decoded decoded_;
  const ZydisDecodedInstruction& it_;
  std::uint64_t next_;
  std::uint64_t word_;
  Operations& out_;
};

}  // namespace

void translate(const Code& code, std::uint64_t address, bool is_64, Operations& out) {
  Translator(code, address, is_64, out).run();
}

}  // namespace rootsmith::cpu::x86
