#include "audit/elf/pointers.hpp"

#include <elf.h>

#include <algorithm>

#include "audit/bytes.hpp"

namespace rootsmith::audit::elf {
namespace {

bool is_indirect(const File& file, std::uint32_t type) {
  return type == (file.machine == EM_ARM       ? R_ARM_IRELATIVE
                  : file.machine == EM_AARCH64 ? R_AARCH64_IRELATIVE
                                               : R_X86_64_IRELATIVE);
}

bool is_branch(const File& file, std::uint32_t type) {
  if (file.machine == EM_X86_64) return type == R_X86_64_PLT32;
  if (file.machine == EM_AARCH64) return type == R_AARCH64_CALL26 || type == R_AARCH64_JUMP26;
  return type == R_ARM_CALL || type == R_ARM_JUMP24 || type == R_ARM_THM_PC22 || type == R_ARM_THM_JUMP24;
}

std::uint64_t addend_of(const File& file, const Relocation& relocation) {
  if (relocation.addend) {
    // x86 counts from the end of the field.
    const bool from_end = file.machine == EM_X86_64 && file.is_object() &&
                          (relocation.type == R_X86_64_PC32 || relocation.type == R_X86_64_PLT32);
    return *relocation.addend + (from_end ? 4 : 0);
  }
  const auto stored = file.loaded_at(relocation.address);
  return stored.size() < 4 ? 0 : Cursor(stored, file.big_endian).number(4);
}

}  // namespace

std::vector<Pointer> relocated_pointers(const File& file) {
  const auto& symbols = file.is_object() ? file.symbols : file.dynamic_symbols;
  std::vector<Pointer> pointers;
  for (const auto& relocation : file.relocations) {
    if (relocation.type == 0 || (relocation.symbol != 0 && relocation.symbol >= symbols.size())) continue;
    Pointer pointer{.place = relocation.address,
                    .to_resolver = is_indirect(file, relocation.type),
                    .is_branch = file.is_object() && is_branch(file, relocation.type)};
    if (relocation.symbol != 0) {
      pointer.symbol = &symbols[relocation.symbol];
      pointer.target = pointer.symbol->address;
    }
    if (pointer.symbol == nullptr || pointer.symbol->type == STT_SECTION)
      pointer.target += addend_of(file, relocation);
    pointers.push_back(pointer);
  }
  std::ranges::sort(pointers, {}, &Pointer::place);
  return pointers;
}

}  // namespace rootsmith::audit::elf
