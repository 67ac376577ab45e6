#include "elf/descriptors.hpp"

#include <elf.h>

#include <algorithm>

#include "elf/bytes.hpp"

namespace rootsmith::elf {

void follow_descriptors(File& file) {
  const auto table = std::ranges::find(file.sections, ".opd", &Section::name);
  if (file.machine != EM_PPC64 || table == file.sections.end()) return;
  for (std::uint64_t at = 0; at + 8 <= table->bytes.size(); at += 8)
    file.descriptors[table->address + at] = Cursor(table->bytes.substr(at), file.big_endian).number(8);
  for (const auto& relocation : file.relocations) {
    if (!file.descriptors.contains(relocation.address)) continue;
    const bool has_symbol = file.is_object() && relocation.symbol < file.symbols.size();
    file.descriptors[relocation.address] =
        (has_symbol ? file.symbols[relocation.symbol].address : 0) + relocation.addend.value_or(0);
  }
  for (auto* symbols : {&file.symbols, &file.dynamic_symbols}) {
    for (auto& symbol : *symbols) {
      if (symbol.type == STT_SECTION || !symbol.defined || !file.descriptors.contains(symbol.address))
        continue;
      symbol.address = file.code_at(symbol.address);
      symbol.in_code = true;
    }
  }
  file.entry = file.code_at(file.entry);
  for (auto& [tag, address] : file.dynamic) {
    if (tag == DT_INIT || tag == DT_FINI) address = file.code_at(address);
  }
}

}  // namespace rootsmith::elf
