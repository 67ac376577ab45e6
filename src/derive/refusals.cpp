#include "derive/refusals.hpp"

#include <elf.h>

#include "derive/elf_writer.hpp"
#include "derive/objects.hpp"

namespace rootsmith::derive {
namespace {

// Defines the name as hidden, in a section that linkers discard. Any use of it then fails the link.
std::string refusing_object(const std::string& name, const Interface& libc, const std::string& floor) {
  enum SectionIndex { none, discarded, stack_note, symtab, strtab, section_count };
  const ElfWriter writer(libc);
  std::string texts(1, '\0');
  const auto add_text = [&](const std::string& text) {
    return texts.append(text).append(1, '\0').size() - text.size() - 1;
  };
  std::string symbols(writer.symbol_size(), '\0');
  writer.add_symbol(symbols, add_text(name), 0, 0, ELF32_ST_INFO(STB_GLOBAL, STT_NOTYPE), STV_HIDDEN,
                    discarded);
  const std::array names{add_text("newer than glibc " + floor), add_text(".note.GNU-stack"),
                         add_text(".symtab"), add_text(".strtab")};
  texts.resize((texts.size() + 7) / 8 * 8);

  const std::uint64_t symbols_at = sizeof(Elf64_Ehdr);
  const auto texts_at = symbols_at + symbols.size();
  auto file = writer.file_header(ET_REL, 0, texts_at + texts.size(), section_count, strtab);
  file.resize(symbols_at);
  file += symbols + texts + std::string(writer.section_header_size(), '\0');
  writer.add_section(file, {.name = names[0], .type = SHT_PROGBITS, .flags = SHF_EXCLUDE, .size = 1});
  writer.add_section(file, {.name = names[1], .type = SHT_PROGBITS});
  writer.add_section(file, {.name = names[2],
                            .type = SHT_SYMTAB,
                            .offset = symbols_at,
                            .size = symbols.size(),
                            .link = strtab,
                            .info = 1,
                            .alignment = 8,
                            .entry_size = writer.symbol_size()});
  writer.add_section(file, {.name = names[3], .type = SHT_STRTAB, .offset = texts_at, .size = texts.size()});
  return file;
}

}  // namespace

std::string write_refusals(const Names& gone, const Interface& libc, const std::string& floor) {
  std::vector<Object> objects;
  for (const auto& name : gone) objects.push_back({name + ".o", refusing_object(name, libc, floor), {name}});
  return write_archive(objects);
}

}  // namespace rootsmith::derive
