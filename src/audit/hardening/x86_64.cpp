#include <Zydis/Zydis.h>

#include "audit/hardening/machine.hpp"
#include "elf/bytes.hpp"

namespace rootsmith::audit::hardening {
namespace {

enum : unsigned { rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9 };
constexpr std::string_view endbr64 = "\xf3\x0f\x1e\xfa";

// Nothing unless it is a general register, or a part of one.
std::optional<unsigned> general_register(ZydisRegister given) {
  const auto whole = ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, given);
  if (whole < ZYDIS_REGISTER_RAX || whole > ZYDIS_REGISTER_R15) return std::nullopt;
  return whole - ZYDIS_REGISTER_RAX;
}

std::optional<unsigned> register_in(const ZydisDecodedOperand& operand) {
  return operand.type == ZYDIS_OPERAND_TYPE_REGISTER ? general_register(operand.reg.value) : std::nullopt;
}

// The register whose value the first operand gets, give or take an offset.
std::optional<unsigned> copied_register(ZydisMnemonic mnemonic, const ZydisDecodedOperand* operands) {
  switch (mnemonic) {
    case ZYDIS_MNEMONIC_MOV:
    case ZYDIS_MNEMONIC_MOVSXD:
    case ZYDIS_MNEMONIC_CDQE:
      return register_in(operands[1]);
    case ZYDIS_MNEMONIC_LEA:
      return general_register(operands[1].mem.base);
    case ZYDIS_MNEMONIC_ADD:
    case ZYDIS_MNEMONIC_SUB:
      return operands[1].type == ZYDIS_OPERAND_TYPE_IMMEDIATE ? register_in(operands[0]) : std::nullopt;
    default:
      return std::nullopt;
  }
}

std::optional<Step> read_x86_64(std::string_view code, std::uint64_t address) {
  ZydisDecoder decoder;
  ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  ZydisDecodedInstruction it;
  ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT]{};
  if (!ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, code.data(), code.size(), &it, operands)))
    return std::nullopt;
  Step step{.size = it.length};
  const auto category = it.meta.category;
  if (category == ZYDIS_CATEGORY_CALL) step.kind = Step::Kind::call;
  if (category == ZYDIS_CATEGORY_COND_BR) step.kind = Step::Kind::branch;
  if (category == ZYDIS_CATEGORY_UNCOND_BR || category == ZYDIS_CATEGORY_RET) step.kind = Step::Kind::jump;
  if (step.kind != Step::Kind::other) {
    ZyanU64 place = 0;
    if (ZYAN_SUCCESS(ZydisCalcAbsoluteAddress(&it, operands, address, &place)))
      (operands[0].type == ZYDIS_OPERAND_TYPE_MEMORY ? step.slot : step.target) = place;
    return step;
  }
  const auto to = register_in(operands[0]), from = copied_register(it.mnemonic, operands);
  if (to && from && operands[0].size >= 32)
    return Step{.kind = Step::Kind::copy, .size = it.length, .to = *to, .from = *from};
  step.grows_frame = it.mnemonic == ZYDIS_MNEMONIC_SUB && to == rsp;
  const bool compares = it.mnemonic == ZYDIS_MNEMONIC_CMP || it.mnemonic == ZYDIS_MNEMONIC_TEST;
  for (unsigned i = 0; i < it.operand_count; ++i) {
    const auto used = register_in(operands[i]);
    if (used && (operands[i].actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0) step.overwritten |= 1U << *used;
    if (used && compares) step.compared |= 1U << *used;
  }
  step.restores = it.mnemonic == ZYDIS_MNEMONIC_POP || it.mnemonic == ZYDIS_MNEMONIC_LEAVE;
  return step;
}

std::uint64_t slot_of_x86_64_stub(std::string_view code, std::uint64_t address) {
  const auto skipped = code.starts_with(endbr64) ? endbr64.size() : 0;
  const auto step = code.empty() ? std::nullopt : read_x86_64(code.substr(skipped), address + skipped);
  return step && step->kind == Step::Kind::jump ? step->slot : 0;
}

// main is the first argument of the libc's start-up function.
Step find_x86_64_main(std::string_view code, std::uint64_t address) {
  for (std::size_t at = 0; at + 7 <= std::min<std::size_t>(code.size(), 48); ++at) {
    const auto start = code.substr(at, 3);
    const auto number = sign_extend(Cursor(code.substr(at + 3), false).number(4), 32);
    if (start == "\x48\xc7\xc7") return {.target = number};                     // mov rdi, main
    if (start == "\x48\x8d\x3d") return {.target = address + at + 7 + number};  // lea rdi, [main]
    if (start == "\x48\x8b\x3d") return {.slot = address + at + 7 + number};    // mov rdi, [slot]
  }
  return {};
}

}  // namespace

const Machine x86_64{.read = read_x86_64,
                     .slot_of_stub = slot_of_x86_64_stub,
                     .find_main = find_x86_64_main,
                     .has_landing_pad = [](std::string_view code) { return code.starts_with(endbr64); },
                     .stack_pointer = rsp,
                     .result = rax,
                     .arguments = {rdi, rsi, rdx, rcx, r8, r9},
                     .kept_by_calls = 1U << rbx | 1U << rbp | 0xf000};

}  // namespace rootsmith::audit::hardening
