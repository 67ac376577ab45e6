#include <capstone.h>

#include <algorithm>
#include <mutex>
#include <span>

#include "base/error.hpp"
#include "cpu/decoders/operations_of.hpp"

namespace rootsmith::cpu {
namespace arm {
namespace {

constexpr Register stack_pointer = 13, program_counter = 15;

Register register_number(int given) {
  if (given >= ARM_REG_R0 && given <= ARM_REG_R12) return given - ARM_REG_R0;
  return given == ARM_REG_SP   ? stack_pointer
         : given == ARM_REG_LR ? 14
         : given == ARM_REG_PC ? program_counter
                               : unrelated;
}

class InstructionTranslator {
 public:
  InstructionTranslator(const cs_insn& instruction, bool is_thumb, Operations& out)
      : id_(instruction.id),
        it_(instruction.detail->arm),
        operands_(it_.operands, it_.op_count),
        pc_(instruction.address + (is_thumb ? 4 : 8)),
        is_thumb_(is_thumb),
        out_(out) {}

  void run() {
    if (id_ == ARM_INS_IT) return;
    // Thumb tests a bit by shifting it into the sign.
    if (it_.cc == ARM_CC_MI || it_.cc == ARM_CC_PL) out_.mask(flags, flags, std::uint64_t{1} << 31);
    if (is_conditional()) out_.test(condition());
    if (is_one_of({ARM_INS_CBZ, ARM_INS_CBNZ}))
      return out_.test(id_ == ARM_INS_CBZ ? Condition::zero : Condition::nonzero,
                       read(operands_[0], scratch));
    if (is_one_of({ARM_INS_BL, ARM_INS_BLX})) return out_.call();
    if (id_ == ARM_INS_VMRS) return out_.forget(flags);
    if (operands_.empty() || is_one_of({ARM_INS_B, ARM_INS_BX, ARM_INS_TBB, ARM_INS_TBH, ARM_INS_PLD}))
      return;
    if (is_one_of({ARM_INS_PUSH, ARM_INS_POP, ARM_INS_VPUSH, ARM_INS_VPOP})) return use_stack();
    const auto memory = std::ranges::find(operands_, ARM_OP_MEM, &cs_arm_op::type);
    memory != operands_.end() ? transfer(memory) : compute();
  }

 private:
  bool is_one_of(std::initializer_list<unsigned> ids) const { return std::ranges::count(ids, id_) > 0; }
  bool is_conditional() const { return it_.cc != ARM_CC_AL && it_.cc != ARM_CC_INVALID; }
  Condition condition() const {
    if (it_.cc == ARM_CC_MI || it_.cc == ARM_CC_PL)
      return it_.cc == ARM_CC_MI ? Condition::nonzero : Condition::zero;
    return condition_of_arm(it_.cc - ARM_CC_EQ);
  }

  Register read(const cs_arm_op& operand, Register spare) {
    if (operand.type == ARM_OP_REG && operand.reg != ARM_REG_PC) return register_number(operand.reg);
    out_.constant(spare, operand.type == ARM_OP_REG ? pc_ : static_cast<std::uint64_t>(operand.imm));
    return spare;
  }

  void write(const cs_arm_op& operand, Register value) {
    const auto target = operand.type == ARM_OP_REG ? register_number(operand.reg) : unrelated;
    if (target != unrelated)
      is_conditional() && target != stack_pointer ? out_.choose(target, condition(), value, target)
                                                  : out_.copy(target, value);
  }

  void use_stack() {
    const std::uint64_t width = is_one_of({ARM_INS_VPUSH, ARM_INS_VPOP}) ? 8 : 4;
    const bool pushes = is_one_of({ARM_INS_PUSH, ARM_INS_VPUSH});
    // A conditional pop is a return, and the code after it has the stack as it was.
    if (is_conditional()) return;
    if (pushes) out_.add(stack_pointer, stack_pointer, -width * operands_.size());
    for (std::size_t i = 0; i < operands_.size(); ++i) {
      if (pushes) out_.store(read(operands_[i], scratch), stack_pointer, i * width, width);
      if (!pushes) out_.load(scratch, stack_pointer, i * width, width), write(operands_[i], scratch);
    }
    if (!pushes) out_.add(stack_pointer, stack_pointer, width * operands_.size());
  }

  void transfer(std::span<const cs_arm_op>::iterator place) {
    const auto& memory = place->mem;
    const bool stores = is_one_of({ARM_INS_STR, ARM_INS_STRB, ARM_INS_STRH, ARM_INS_STRD});
    if (!stores && (operands_[0].access & CS_AC_WRITE) == 0) return;
    const unsigned width = is_one_of({ARM_INS_STRB, ARM_INS_LDRB, ARM_INS_LDRSB})   ? 1
                           : is_one_of({ARM_INS_STRH, ARM_INS_LDRH, ARM_INS_LDRSH}) ? 2
                                                                                    : 4;
    const auto base = register_number(memory.base);
    const bool is_indexed = memory.index != ARM_REG_INVALID;
    base == program_counter ? out_.constant(more_scratch, is_indexed ? pc_ : pc_ & ~std::uint64_t{3})
                            : out_.copy(more_scratch, base);
    if (is_indexed)
      out_.sum(more_scratch, more_scratch,
               place->shift.value == 0 ? register_number(memory.index) : unrelated);
    auto offset = static_cast<std::uint64_t>(memory.disp);
    if (it_.writeback && base < program_counter) {
      const bool is_after = place + 1 != operands_.end() && place[1].type == ARM_OP_IMM;
      out_.add(base, base, is_after ? static_cast<std::uint64_t>(place[1].imm) : offset);
    }
    for (auto each = operands_.begin(); each != place; ++each, offset += width) {
      if (!stores) {
        out_.load(scratch, more_scratch, offset, width);
        write(*each, scratch);
        continue;
      }
      out_.copy(scratch, read(*each, scratch));
      if (is_conditional()) out_.choose(scratch, condition(), scratch, scratch);
      out_.store(scratch, more_scratch, offset, width);
    }
  }

  void compute() {
    const auto& last = operands_.back();
    // With two operands, the target is the first source too.
    const auto& first = operands_[operands_.size() > 2 ? 1 : 0];
    const bool compares = is_one_of({ARM_INS_CMP, ARM_INS_CMN, ARM_INS_TST, ARM_INS_TEQ});
    const bool is_plain = last.shift.type == ARM_SFT_INVALID;
    const bool subtracts = is_one_of({ARM_INS_SUB, ARM_INS_SUBW});
    const bool adds = is_one_of({ARM_INS_ADD, ARM_INS_ADDW});
    if (id_ == ARM_INS_ADR) {
      out_.constant(scratch, (pc_ & ~std::uint64_t{3}) + last.imm);
    } else if (is_one_of({ARM_INS_MOV, ARM_INS_MOVW}) && is_plain) {
      out_.copy(scratch, read(last, scratch));
    } else if (id_ == ARM_INS_MOVT) {
      out_.add(scratch, read(first, scratch), static_cast<std::uint64_t>(last.imm) << 16);
    } else if ((adds || subtracts) && last.type == ARM_OP_IMM) {
      const auto number = static_cast<std::uint64_t>(last.imm) -
                          (first.reg == ARM_REG_PC ? (subtracts ? -(pc_ & 3) : pc_ & 3) : 0);
      out_.add(scratch, read(first, scratch), subtracts ? -number : number);
    } else if (adds && is_plain) {
      out_.sum(scratch, read(first, scratch), read(last, more_scratch));
    } else if (!works_on_bits(first, last)) {
      const bool reads_target = compares || (operands_[0].access & CS_AC_READ) != 0;
      out_.constant(scratch, 0);
      for (const auto& operand : operands_.subspan(reads_target ? 0 : 1)) {
        if (operand.type == ARM_OP_REG) out_.mix(scratch, scratch, read(operand, more_scratch));
      }
    }
    if (!compares && (operands_[0].access & CS_AC_WRITE) != 0) write(operands_[0], scratch);
    // Capstone does not know that Thumb sets no flags after `it`.
    if (compares || (it_.update_flags && !(is_thumb_ && is_conditional())))
      is_conditional() ? out_.mix(flags, scratch, flags) : out_.copy(flags, scratch);
  }

  // Leaves the result in scratch.
  bool works_on_bits(const cs_arm_op& first, const cs_arm_op& last) {
    using Kind = Operation::Kind;
    if (id_ == ARM_INS_UBFX && operands_.size() == 4) {
      out_.shift_right(scratch, read(first, scratch), operands_[2].imm, 4);
      out_.mask(scratch, scratch, low_bits(last.imm));
      return true;
    }
    // Capstone gives a shift as an operand for Thumb, and as a property of its source for ARM.
    const bool shifts = is_one_of({ARM_INS_LSL, ARM_INS_LSR});
    if (shifts && last.type == ARM_OP_IMM) {
      const auto source = read(first, scratch);
      id_ == ARM_INS_LSL ? out_.shift_left(scratch, source, last.imm, 4)
                         : out_.shift_right(scratch, source, last.imm, 4);
      return true;
    }
    const auto kind = is_one_of({ARM_INS_AND, ARM_INS_TST, ARM_INS_BIC})   ? Kind::bit_and
                      : is_one_of({ARM_INS_EOR, ARM_INS_TEQ, ARM_INS_CMP}) ? Kind::bit_xor
                      : id_ == ARM_INS_ORR                                 ? Kind::bit_or
                                                                           : Kind::mix;
    const auto shift = last.shift.type;
    const bool by_number = shift == ARM_SFT_LSL || shift == ARM_SFT_LSR;
    if (!(kind != Kind::mix && shift == ARM_SFT_INVALID) && !(by_number && (shifts || kind != Kind::mix)))
      return false;
    out_.copy(more_scratch, read(last, more_scratch));
    if (shift == ARM_SFT_LSL) out_.shift_left(more_scratch, more_scratch, last.shift.value, 4);
    if (shift == ARM_SFT_LSR) out_.shift_right(more_scratch, more_scratch, last.shift.value, 4);
    if (id_ == ARM_INS_BIC) out_.logic_with(Kind::bit_xor, more_scratch, more_scratch, low_bits(32));
    shifts               ? out_.copy(scratch, more_scratch)
    : id_ == ARM_INS_CMP ? out_.compare(scratch, read(first, scratch), more_scratch, 4)
                         : out_.logic(kind, scratch, read(first, scratch), more_scratch);
    return true;
  }

  unsigned id_;
  const cs_arm& it_;
  std::span<const cs_arm_op> operands_;
  std::uint64_t pc_;
  bool is_thumb_;
  Operations& out_;
};

}  // namespace
}  // namespace arm

struct ArmTranslator::Capstone {
  // For ARM and for Thumb.
  csh handles[2]{};
  cs_insn* instruction = nullptr;
};

ArmTranslator::ArmTranslator() : capstone_(std::make_unique<Capstone>()) {
  // Capstone sets itself up on first use, with no lock.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  for (const auto mode : {CS_MODE_ARM, CS_MODE_THUMB}) {
    auto& handle = capstone_->handles[mode == CS_MODE_THUMB ? 1 : 0];
    if (cs_open(CS_ARCH_ARM, mode, &handle) != CS_ERR_OK) throw Error("Capstone was built without ARM");
    cs_option(handle, CS_OPT_DETAIL, CS_OPT_ON);
  }
  capstone_->instruction = cs_malloc(capstone_->handles[0]);
}

ArmTranslator::~ArmTranslator() {
  cs_free(capstone_->instruction, 1);
  for (auto& handle : capstone_->handles) cs_close(&handle);
}

void ArmTranslator::translate(const Code& code, std::uint64_t address, Operations& out) {
  const bool is_thumb = address % 2 != 0;
  auto pc = address & ~std::uint64_t{1};
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(code.bytes.data()) + (pc - code.start);
  std::size_t size = code.end() - pc;
  if (cs_disasm_iter(capstone_->handles[is_thumb ? 1 : 0], &bytes, &size, &pc, capstone_->instruction))
    arm::InstructionTranslator(*capstone_->instruction, is_thumb, out).run();
}

}  // namespace rootsmith::cpu
