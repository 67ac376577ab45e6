#pragma once

#include <elf.h>

#include "derive/interface.hpp"

namespace rootsmith::derive {

struct SectionHeader {
  std::uint64_t name = 0;
  std::uint64_t type = SHT_NULL;
  std::uint64_t flags = 0;
  std::uint64_t address = 0;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint64_t link = 0;
  std::uint64_t info = 0;
  std::uint64_t alignment = 1;
  std::uint64_t entry_size = 0;
};

// Writes ELF records in the word size and byte order of a given library.
class ElfWriter {
 public:
  explicit ElfWriter(const Interface& library) : library_(library) {}

  unsigned word() const { return library_.bits / 8; }
  bool wide() const { return word() == 8; }
  std::uint64_t file_header_size() const { return wide() ? sizeof(Elf64_Ehdr) : sizeof(Elf32_Ehdr); }
  std::uint64_t segment_header_size() const { return wide() ? sizeof(Elf64_Phdr) : sizeof(Elf32_Phdr); }
  std::uint64_t section_header_size() const { return wide() ? sizeof(Elf64_Shdr) : sizeof(Elf32_Shdr); }
  std::uint64_t symbol_size() const { return wide() ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym); }

  void put(std::string& bytes, unsigned size, std::initializer_list<std::uint64_t> numbers) const {
    for (const auto number : numbers) {
      for (unsigned i = 0; i < size; ++i)
        bytes += static_cast<char>(number >> (8 * (library_.big_endian ? size - 1 - i : i)));
    }
  }

  // The program headers, if there are any, must follow this header directly.
  std::string file_header(std::uint64_t type, std::uint64_t segments, std::uint64_t section_table,
                          std::uint64_t sections, std::uint64_t section_names) const {
    std::string file = ELFMAG;
    put(file, 1, {wide() ? 2U : 1U, library_.big_endian ? 2U : 1U, EV_CURRENT});
    file.resize(EI_NIDENT);
    put(file, 2, {type, library_.machine});
    put(file, 4, {EV_CURRENT});
    put(file, word(), {0, segments > 0 ? file_header_size() : 0, section_table});
    put(file, 4, {library_.flags});
    put(file, 2,
        {file_header_size(), segment_header_size(), segments, section_header_size(), sections,
         section_names});
    return file;
  }

  void add_section(std::string& table, const SectionHeader& section) const {
    put(table, 4, {section.name, section.type});
    put(table, word(), {section.flags, section.address, section.offset, section.size});
    put(table, 4, {section.link, section.info});
    put(table, word(), {section.alignment, section.entry_size});
  }

  void add_symbol(std::string& table, std::uint64_t name, std::uint64_t value, std::uint64_t size,
                  std::uint64_t info, std::uint64_t other, std::uint64_t section) const {
    put(table, 4, {name});
    if (!wide()) put(table, word(), {value, size});
    put(table, 1, {info, other});
    put(table, 2, {section});
    if (wide()) put(table, word(), {value, size});
  }

 private:
  const Interface& library_;
};

}  // namespace rootsmith::derive
