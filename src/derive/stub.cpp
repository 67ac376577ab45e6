#include "derive/stub.hpp"

#include <libelf.h>

#include <array>
#include <bit>

#include "base/error.hpp"
#include "derive/elf_writer.hpp"

namespace rootsmith::derive {
namespace {

// A copy relocation aligns a variable as the library does.
constexpr std::uint64_t section_alignment = 64;
// glibc exports some tens of kilobytes.
constexpr std::uint64_t most_variable_bytes = 16 << 20;

std::uint64_t rounded_up(std::uint64_t value, std::uint64_t unit) { return (value + unit - 1) / unit * unit; }

enum SectionIndex {
  no_section,
  text,
  data,
  dynsym,
  versym,
  verdef,
  dynstr,
  dynamic,
  shstrtab,
  section_count
};

struct Section {
  const char* name = "";
  std::uint32_t type = SHT_NULL;
  std::uint64_t flags = 0;
  std::uint32_t link = 0;
  std::uint64_t info = 0;
  std::uint64_t entry_size = 0;
  std::string bytes;
  // In the file and in memory alike.
  std::uint64_t offset = 0;
};

class StubWriter : ElfWriter {
 public:
  explicit StubWriter(const Interface& interface) : ElfWriter(interface), interface_(interface) {}

  std::string write() {
    const auto addresses = allot_addresses();
    place_sections();
    add_symbols(addresses);
    add_versions();
    add_dynamic();
    std::array<std::uint64_t, section_count> names{};
    for (int i = 0; i < section_count; ++i) names[i] = add_text(shstrtab, sections_[i].name);
    const auto table = place_sections();

    std::string file;
    add_headers(file, table);
    for (int i = text; i < section_count; ++i) {
      file.resize(sections_[i].offset);
      file += sections_[i].bytes;
    }
    file.resize(table + section_header_size());
    for (int i = text; i < section_count; ++i) {
      const auto& each = sections_[i];
      add_section(file, {names[i], each.type, each.flags, each.flags != 0 ? each.offset : 0, each.offset,
                         each.bytes.size(), each.link, each.info, section_alignment, each.entry_size});
    }
    return file;
  }

 private:
  std::uint64_t add_text(SectionIndex table, const std::string& name) {
    auto& bytes = sections_[table].bytes;
    const auto offset = bytes.size();
    bytes.append(name).push_back('\0');
    return offset;
  }

  // For each export, its offset in .text or .data.
  std::vector<std::uint64_t> allot_addresses() {
    std::map<std::uint64_t, std::uint64_t> sizes;
    for (const auto& symbol : interface_.exports) {
      if (!symbol.is_function) sizes[symbol.address] = std::max(sizes[symbol.address], symbol.size);
    }
    std::map<std::uint64_t, std::uint64_t> moved;
    auto& variables = sections_[data].bytes;
    for (const auto& [address, size] : sizes) {
      if (std::max(size, variables.size() + size) > most_variable_bytes)
        throw Error(interface_.soname + " is damaged: it exports over 16 MiB of variables");
      moved[address] = rounded_up(variables.size(), 1U << std::countr_zero(address | section_alignment));
      variables.resize(moved[address] + size);
    }
    std::vector<std::uint64_t> offsets;
    for (const auto& symbol : interface_.exports) {
      offsets.push_back(symbol.is_function ? sections_[text].bytes.size() : moved[symbol.address]);
      if (symbol.is_function) put(sections_[text].bytes, 4, {0});
    }
    return offsets;
  }

  // Gives each section its offset, and returns the end of the last.
  std::uint64_t place_sections() {
    auto end = file_header_size() + 2 * segment_header_size();
    for (int i = text; i < section_count; ++i) {
      sections_[i].offset = rounded_up(end, section_alignment);
      end = sections_[i].offset + sections_[i].bytes.size();
    }
    return rounded_up(end, section_alignment);
  }

  void add_symbols(const std::vector<std::uint64_t>& offsets) {
    auto& table = sections_[dynsym].bytes;
    table.resize(symbol_size());
    add_text(dynstr, "");
    put(sections_[versym].bytes, 2, {0});
    auto offset = offsets.begin();
    for (const auto& symbol : interface_.exports) {
      const std::uint64_t section = symbol.is_function ? text : data;
      add_symbol(table, add_text(dynstr, symbol.name), sections_[section].offset + *offset++,
                 symbol.is_function ? 0 : symbol.size,
                 ELF32_ST_INFO(symbol.binding, symbol.is_function ? STT_FUNC : STT_OBJECT), symbol.other,
                 section);
      const auto& versions = interface_.versions;
      const std::uint64_t index = 2 + std::distance(versions.begin(), versions.find(symbol.version));
      put(sections_[versym].bytes, 2, {symbol.is_default ? index : index | 0x8000});
    }
  }

  void add_versions() {
    Strings names{interface_.soname};
    names.insert(names.end(), interface_.versions.begin(), interface_.versions.end());
    auto& table = sections_[verdef];
    for (const auto& name : names) {
      const auto index = ++table.info;
      const auto next = index == names.size() ? 0 : sizeof(Elf32_Verdef) + sizeof(Elf32_Verdaux);
      put(table.bytes, 2, {VER_DEF_CURRENT, index == 1 ? VER_FLG_BASE : 0U, index, 1});
      put(table.bytes, 4, {elf_hash(name.c_str()), sizeof(Elf32_Verdef), next, add_text(dynstr, name), 0});
    }
  }

  void add_dynamic() {
    auto& table = sections_[dynamic].bytes;
    for (const auto& library : interface_.needed) put(table, word(), {DT_NEEDED, add_text(dynstr, library)});
    put(table, word(), {DT_SONAME, add_text(dynstr, interface_.soname)});
    place_sections();
    put(table, word(), {DT_SYMTAB, sections_[dynsym].offset, DT_SYMENT, symbol_size()});
    put(table, word(), {DT_STRTAB, sections_[dynstr].offset, DT_STRSZ, sections_[dynstr].bytes.size()});
    put(table, word(), {DT_VERDEF, sections_[verdef].offset, DT_VERDEFNUM, sections_[verdef].info});
    put(table, word(), {DT_VERSYM, sections_[versym].offset, DT_NULL, 0});
  }

  void add_headers(std::string& file, std::uint64_t section_table) const {
    file = file_header(ET_DYN, 2, section_table, section_count, shstrtab);
    const auto add_segment = [&](std::uint64_t type, std::uint64_t start, std::uint64_t size,
                                 std::uint64_t unit) {
      put(file, 4, {type});
      if (wide()) put(file, 4, {PF_R | PF_W});
      put(file, word(), {start, start, start, size, size});
      if (!wide()) put(file, 4, {PF_R | PF_W});
      put(file, word(), {unit});
    };
    const auto& last = sections_[dynamic];
    add_segment(PT_LOAD, 0, last.offset + last.bytes.size(), 0x10000);
    add_segment(PT_DYNAMIC, last.offset, last.bytes.size(), word());
  }

  const Interface& interface_;
  std::array<Section, section_count> sections_{{
      {},
      {".text", SHT_PROGBITS, SHF_ALLOC | SHF_EXECINSTR},
      {".data", SHT_PROGBITS, SHF_ALLOC | SHF_WRITE},
      {".dynsym", SHT_DYNSYM, SHF_ALLOC, dynstr, 1, symbol_size()},
      {".gnu.version", SHT_GNU_versym, SHF_ALLOC, dynsym, 0, 2},
      {".gnu.version_d", SHT_GNU_verdef, SHF_ALLOC, dynstr},
      {".dynstr", SHT_STRTAB, SHF_ALLOC},
      {".dynamic", SHT_DYNAMIC, SHF_ALLOC | SHF_WRITE, dynstr, 0, 2 * std::uint64_t{word()}},
      {".shstrtab", SHT_STRTAB},
  }};
};

}  // namespace

std::string write_stub(const Interface& interface) { return StubWriter(interface).write(); }

}  // namespace rootsmith::derive
