#include "elf/go.hpp"

#include <elf.h>

#include <algorithm>

#include "elf/bytes.hpp"

namespace rootsmith::elf {
namespace {

// The loader may be the one to fill it in.
std::uint64_t pointer_in(const File& file, const Section& section, unsigned index) {
  const unsigned size = file.bits / 8;
  const auto relocation =
      std::ranges::find(file.relocations, section.address + index * size, &Relocation::address);
  if (relocation != file.relocations.end() && relocation->addend) return *relocation->addend;
  Cursor words(section.bytes, file.big_endian);
  words.take(index * size);
  return words.number(size);
}

std::vector<Symbol> go_functions(const File& file) {
  const auto table = std::ranges::find_if(
      file.sections, [](const Section& each) { return each.name.ends_with(".gopclntab"); });
  if (table == file.sections.end() || table->bytes.size() < 128) return {};
  const auto from = [&](std::uint64_t offset) {
    Cursor cursor(table->bytes, file.big_endian);
    cursor.take(offset);
    return cursor;
  };
  if (from(0).number(4) >> 1 != 0xfffffff0 >> 1) return {};
  const unsigned size = file.bits / 8;
  const auto header = [&](unsigned index) { return from(8 + index * size).number(size); };
  // Go 1.26 moved the start of its code from this header to the module's data.
  const auto module = std::ranges::find(file.sections, ".go.module", &Section::name);
  const auto start =
      module != file.sections.end() ? pointer_in(file, *module, 22) : pointer_in(file, *table, 8 / size + 2);
  const auto names = header(3), functions = header(7);
  std::vector<Symbol> symbols;
  auto entries = from(functions);
  for (auto count = header(0); count > 0; --count) {
    const auto address = start + entries.number(4);
    const auto name = from(functions + entries.number(4) + 4).number(4);
    symbols.push_back({.name = from(names + name).text(),
                       .address = address,
                       .type = STT_FUNC,
                       .defined = true,
                       .in_code = true});
  }
  return symbols;
}

}  // namespace

void name_go_functions(File& file) {
  const auto functions = go_functions(file);
  if (functions.empty()) return;
  std::erase_if(file.symbols, [&](const Symbol& each) {
    return each.type == STT_FUNC && each.address >= functions.front().address &&
           each.address <= functions.back().address;
  });
  file.symbols.insert(file.symbols.end(), functions.begin(), functions.end());
}

}  // namespace rootsmith::elf
