#include "elf/loader_relocations.hpp"

#include <elf.h>

#include <algorithm>

namespace rootsmith::elf {

const LoaderRelocations& loader_relocations(const File& file) {
  static const LoaderRelocations unknown;
  static const LoaderRelocations machines[]{
      {EM_386,
       R_386_RELATIVE,
       {R_386_TLS_TPOFF, R_386_TLS_TPOFF32},
       {R_386_COPY, R_386_JMP_SLOT},
       {R_386_32, R_386_PC32, R_386_GLOB_DAT, R_386_TLS_DTPMOD32, R_386_TLS_DTPOFF32, R_386_SIZE32,
        R_386_TLS_DESC, R_386_IRELATIVE}},
      {EM_X86_64,
       R_X86_64_RELATIVE,
       {R_X86_64_TPOFF64},
       {R_X86_64_COPY, R_X86_64_GLOB_DAT, R_X86_64_JUMP_SLOT},
       {R_X86_64_64, R_X86_64_PC32, R_X86_64_32, R_X86_64_DTPMOD64, R_X86_64_DTPOFF64, R_X86_64_SIZE32,
        R_X86_64_SIZE64, R_X86_64_TLSDESC, R_X86_64_IRELATIVE, R_X86_64_RELATIVE64}},
      {EM_ARM,
       R_ARM_RELATIVE,
       {R_ARM_TLS_TPOFF32},
       {R_ARM_COPY, R_ARM_JUMP_SLOT},
       {R_ARM_PC24, R_ARM_ABS32, R_ARM_REL32, R_ARM_TLS_DESC, R_ARM_TLS_DTPMOD32, R_ARM_TLS_DTPOFF32,
        R_ARM_GLOB_DAT, R_ARM_IRELATIVE}},
      {EM_AARCH64,
       R_AARCH64_RELATIVE,
       {R_AARCH64_TLS_TPREL},
       {R_AARCH64_COPY, R_AARCH64_JUMP_SLOT},
       {R_AARCH64_ABS64, R_AARCH64_ABS32, R_AARCH64_GLOB_DAT, R_AARCH64_TLS_DTPMOD, R_AARCH64_TLS_DTPREL,
        R_AARCH64_TLSDESC, R_AARCH64_IRELATIVE}},
      {EM_PPC64, R_PPC64_RELATIVE, {R_PPC64_TPREL64}},
      {EM_S390, R_390_RELATIVE, {R_390_TLS_TPOFF}},
      {EM_RISCV, R_RISCV_RELATIVE, {R_RISCV_TLS_TPREL64}},
      {EM_LOONGARCH, R_LARCH_RELATIVE, {R_LARCH_TLS_TPREL64}}};
  const auto* found = std::ranges::find(machines, file.machine, &LoaderRelocations::machine);
  return found != std::end(machines) ? *found : unknown;
}

}  // namespace rootsmith::elf
