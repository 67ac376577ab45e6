#include "elf/pointers.hpp"

#include <elf.h>

#include <algorithm>

#include "elf/bytes.hpp"
#include "elf/machine.hpp"

namespace rootsmith::elf {
namespace {

bool is_branch(const File& file, const Relocation& relocation) {
  // In an object, an address is an offset in the file.
  const auto byte_at = [&](std::uint64_t back) {
    return relocation.address - back < file.bytes.size()
               ? static_cast<std::uint8_t>(file.bytes[relocation.address - back])
               : 0;
  };
  // Before the field is the opcode of call, jmp or a conditional jump, or else an operand's ModRM byte.
  if ((file.machine == EM_X86_64 || file.machine == EM_386) && relocation.type == R_X86_64_PC32)
    return (byte_at(1) & 0xc7) != 0x05;
  if (file.machine == EM_S390) return byte_at(2) == 0xc0 && (byte_at(1) & 0xe) == 4;  // brcl, brasl
  return std::ranges::count(machine_of(file).branches, relocation.type) > 0;
}

std::uint64_t addend_of(const File& file, const Relocation& relocation) {
  const auto type = relocation.type;
  // x86 counts from the end of the field, and s390x from the start of the instruction.
  const bool from_end = (file.machine == EM_X86_64 || file.machine == EM_386) &&
                        (type == R_X86_64_PC32 || type == R_X86_64_PLT32);
  const bool from_start = file.machine == EM_S390 && (type == R_390_PC32DBL || type == R_390_PLT32DBL);
  const std::uint64_t bias = !file.is_object() ? 0 : from_end ? 4 : from_start ? -2 : 0;
  if (relocation.addend) return *relocation.addend + bias;
  const bool is_in_object = file.is_object() && (file.machine == EM_386 || type == R_ARM_ABS32) &&
                            relocation.address < file.bytes.size();
  const auto stored =
      is_in_object ? file.bytes.substr(relocation.address) : file.loaded_at(relocation.address);
  return stored.size() < 4 ? 0 : (Cursor(stored, file.big_endian).number(4) + bias) & 0xffffffff;
}

// With fixed addresses or packed relocations, the pointers are simply there in the data.
void add_stored_pointers(const File& file, std::vector<Pointer>& pointers) {
  const unsigned size = file.bits / 8;
  std::uint64_t low = UINT64_MAX, high = 0;
  for (const auto& section : file.sections) {
    if ((section.flags & SHF_EXECINSTR) == 0) continue;
    low = std::min(low, section.address);
    high = std::max(high, section.address + section.bytes.size());
  }
  const char* scanned = nullptr;
  for (const auto& section : file.sections) {
    const bool holds_data =
        section.type == SHT_PROGBITS || section.type == SHT_INIT_ARRAY || section.type == SHT_FINI_ARRAY;
    const bool may_hold_pointers = (section.flags & (file.type == ET_EXEC ? SHF_ALLOC : SHF_WRITE)) != 0;
    if (!holds_data || !may_hold_pointers || (section.flags & SHF_EXECINSTR) != 0 ||
        section.name == ".gopclntab" || section.bytes.data() < scanned)
      continue;
    scanned = section.bytes.data() + section.bytes.size();
    for (Cursor words(section.bytes, file.big_endian); words.rest().size() >= size;) {
      const auto place = section.address + section.bytes.size() - words.rest().size();
      if (const auto word = file.code_at(words.number(size)); word >= low && word < high)
        pointers.push_back({place, word});
    }
  }
}

}  // namespace

std::vector<Pointer> relocated_pointers(const File& file) {
  const auto& symbols = file.is_object() ? file.symbols : file.dynamic_symbols;
  std::vector<Pointer> pointers;
  for (const auto& relocation : file.relocations) {
    if (relocation.type == 0 || (relocation.symbol != 0 && relocation.symbol >= symbols.size())) continue;
    Pointer pointer{.place = relocation.address,
                    .to_resolver = relocation.type == machine_of(file).indirect ||
                                   (file.machine == EM_PPC64 && relocation.type == R_PPC64_JMP_IREL),
                    .is_branch = file.is_object() && is_branch(file, relocation)};
    if (relocation.symbol != 0) {
      pointer.symbol = &symbols[relocation.symbol];
      pointer.target = pointer.symbol->address;
    }
    if (pointer.symbol == nullptr || pointer.symbol->type == STT_SECTION)
      pointer.target += addend_of(file, relocation);
    pointer.target = file.code_at(pointer.target);
    pointers.push_back(pointer);
  }
  if (file.type == ET_EXEC || file.dynamic.contains(DT_RELR)) add_stored_pointers(file, pointers);
  // Every function has a descriptor, whether or not its address is taken.
  std::erase_if(pointers, [&](const Pointer& pointer) { return file.descriptors.contains(pointer.place); });
  std::ranges::stable_sort(pointers, {}, &Pointer::place);
  return pointers;
}

}  // namespace rootsmith::elf
