#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

// An ELF file of any class and byte order, in this machine's numbers. Every view points into its bytes.
namespace rootsmith::elf {

struct Section {
  std::string_view name;
  std::uint32_t type = 0;
  std::uint64_t flags = 0;
  // In an object, where all sections start at 0, the file offset stands in for it.
  std::uint64_t address = 0;
  std::string_view bytes;
  // Also where the file does not hold the bytes.
  std::uint64_t size = 0;
};

struct Segment {
  std::uint32_t type = 0;
  std::uint32_t flags = 0;
  std::uint64_t address = 0;
  std::uint64_t offset = 0;
  std::uint64_t alignment = 0;
  std::string_view bytes;
  // In memory.
  std::uint64_t size = 0;
};

struct Symbol {
  std::string_view name;
  std::uint64_t address = 0;
  std::uint64_t size = 0;
  std::uint8_t type = 0;
  std::uint8_t binding = 0;
  bool hidden = false;
  bool defined = false;
  bool in_code = false;
  // The index of a Version, or below 2 for none.
  std::uint16_t version = 0;
  // Kept for old programs: a new link does not bind to this version.
  bool superseded = false;
  // st_other, where some machines mark a calling convention.
  std::uint8_t other = 0;
};

struct Version {
  std::string_view name;
  // Empty for a version that the file defines.
  std::string_view library;
  bool weak = false;
  // The loader compares it before the name.
  std::uint32_t hash = 0;
};

// Of an object's code and data, or else those that the loader applies.
struct Relocation {
  std::uint64_t address = 0;
  std::uint32_t type = 0;
  std::uint32_t symbol = 0;
  // Nothing where it is kept at the address.
  std::optional<std::uint64_t> addend;
};

struct Note {
  std::uint32_t type = 0;
  std::string_view bytes;
};

struct File {
  std::string_view bytes;
  std::uint16_t type = 0;
  std::uint16_t machine = 0;
  int bits = 0;
  bool big_endian = false;
  std::uint32_t flags = 0;
  std::uint64_t entry = 0;
  // Where the program headers are in the file, and the size that it gives for each.
  std::uint64_t segment_table = 0;
  std::uint16_t segment_entry_size = 0;
  // Separate debug information: it has a program's headers, and none of its contents.
  bool debug_only = false;
  // It is from read_mach_o.
  bool is_mach_o = false;

  std::vector<Section> sections;
  std::vector<Segment> segments;
  std::vector<Symbol> symbols;
  std::vector<Relocation> relocations;
  // They are left out below Detail::code.
  bool has_read_relocations = false;
  // Those of GNU.
  std::vector<Note> notes;

  std::string_view loader;
  std::string_view soname;
  std::vector<std::string_view> libraries;
  // The libraries that stand in for this one's symbols: DT_FILTER's must exist, and DT_AUXILIARY's may.
  std::vector<std::string_view> filters;
  std::vector<std::string_view> auxiliaries;
  std::optional<std::string_view> run_path;
  std::map<std::int64_t, std::uint64_t> dynamic;
  std::vector<Symbol> dynamic_symbols;
  std::map<std::uint16_t, Version> versions;
  // With Detail::code, on a machine that has them: the address of the code, by that of its function's
  // descriptor.
  std::map<std::uint64_t, std::uint64_t> descriptors;
  // Mach-O's sorted marks in its code. Each starts a function, or now and then a table of assembly code.
  std::vector<std::uint64_t> likely_functions;

  // is_rust() keeps its result here, because the search reads all the constants.
  mutable std::optional<bool> found_rust;

  // Where a pointer to a function leads.
  std::uint64_t code_at(std::uint64_t address) const {
    const auto found = descriptors.find(address);
    return found != descriptors.end() ? found->second : address;
  }
  bool is_object() const;
  bool is_program() const;
  bool is_stripped() const;
  // Whether it holds code of Rust's library. The first call is not safe beside another thread's.
  bool is_rust() const;
  // 0 where there is no such entry.
  std::uint64_t dynamic_value(std::int64_t tag) const;
  // From an address to the end of its segment; empty if nothing is loaded there.
  std::string_view loaded_at(std::uint64_t address) const;
  // Empty if no section is loaded there.
  std::string_view section_name_at(std::uint64_t address) const;
  const Version* version_of(const Symbol& symbol) const;
};

enum class Detail {
  // The sections and their notes.
  sections,
  // What a file needs and exports.
  linking,
  // Also the symbol table and the relocations.
  code,
};

// Throws Error for a damaged file.
File read(std::string_view bytes, Detail detail);

}  // namespace rootsmith::elf
