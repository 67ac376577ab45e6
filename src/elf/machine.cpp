#include "elf/machine.hpp"

#include <elf.h>

#include <algorithm>

namespace rootsmith::elf {

const Machine& machine_of(const File& file) {
  constexpr std::uint32_t ppc64_rel24_notoc = 116, larch_b26 = 66, larch_call36 = 110;
  static const Machine unknown;
  static const Machine machines[]{
      {EM_386, R_386_COPY, R_386_IRELATIVE, {R_386_PLT32}, true},
      {EM_X86_64, R_X86_64_COPY, R_X86_64_IRELATIVE, {R_X86_64_PLT32}, true},
      {EM_ARM,
       R_ARM_COPY,
       R_ARM_IRELATIVE,
       {R_ARM_CALL, R_ARM_JUMP24, R_ARM_THM_PC22, R_ARM_THM_JUMP24},
       true},
      {EM_AARCH64, R_AARCH64_COPY, R_AARCH64_IRELATIVE, {R_AARCH64_CALL26, R_AARCH64_JUMP26}},
      {EM_PPC64, R_PPC64_COPY, R_PPC64_IRELATIVE, {R_PPC64_REL24, R_PPC64_REL14, ppc64_rel24_notoc}},
      {EM_S390, R_390_COPY, R_390_IRELATIVE, {}, true},
      {EM_RISCV, R_RISCV_COPY, R_RISCV_IRELATIVE, {R_RISCV_CALL, R_RISCV_CALL_PLT, R_RISCV_JAL}},
      {EM_LOONGARCH, R_LARCH_COPY, R_LARCH_IRELATIVE, {larch_b26, larch_call36}}};
  const auto* found = std::ranges::find(machines, file.machine, &Machine::number);
  return found != std::end(machines) ? *found : unknown;
}

bool asks_for_executable_stack(const File& file) {
  if (file.is_object()) {
    const auto note = std::ranges::find(file.sections, ".note.GNU-stack", &Section::name);
    if (note != file.sections.end()) return (note->flags & SHF_EXECINSTR) != 0;
  }
  const auto stack = std::ranges::find(file.segments, PT_GNU_STACK, &Segment::type);
  return stack != file.segments.end() ? (stack->flags & PF_X) != 0 : machine_of(file).executes_stack;
}

std::uint64_t table_base(const File& file) {
  if (file.is_object() || (file.machine != EM_386 && file.machine != EM_ARM && file.machine != EM_PPC64))
    return 0;
  const auto start_of = [&](std::string_view name) {
    const auto section = std::ranges::find(file.sections, name, &Section::name);
    return section != file.sections.end() ? section->address : 0;
  };
  if (file.machine == EM_PPC64) return start_of(".got") != 0 ? start_of(".got") + 0x8000 : 0;
  return file.dynamic.contains(DT_PLTGOT) ? file.dynamic_value(DT_PLTGOT) : start_of(".got.plt");
}

}  // namespace rootsmith::elf
