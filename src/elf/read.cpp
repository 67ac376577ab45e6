#include <gelf.h>

#include <algorithm>
#include <memory>

#include "elf/bytes.hpp"
#include "elf/descriptors.hpp"
#include "elf/file.hpp"
#include "elf/hash_table.hpp"

namespace rootsmith::elf {
namespace {

template <typename Pointer>
Pointer checked(Pointer result) {
  if (result == nullptr) throw_damaged(elf_errmsg(-1));
  return result;
}

std::string_view string_at(std::string_view table, std::uint64_t offset) {
  if (offset >= table.size()) throw_damaged("a name lies outside its string table");
  return Cursor(table.substr(offset), false).text();
}

Elf* open_memory(std::string_view bytes) {
  [[maybe_unused]] static const auto version = elf_version(EV_CURRENT);
  return checked(elf_memory(const_cast<char*>(bytes.data()), bytes.size()));
}

class Reader {
 public:
  explicit Reader(std::string_view bytes) : bytes_(bytes), elf_(open_memory(bytes), elf_end) {}

  File read(Detail detail) {
    GElf_Ehdr header;
    if (gelf_getehdr(elf_.get(), &header) == nullptr) throw_damaged("its ELF header is not whole");
    file_ = {.bytes = bytes_,
             .type = header.e_type,
             .machine = header.e_machine,
             .bits = header.e_ident[EI_CLASS] == ELFCLASS64 ? 64 : 32,
             .big_endian = header.e_ident[EI_DATA] == ELFDATA2MSB,
             .flags = header.e_flags,
             .entry = header.e_entry,
             .segment_table = header.e_phoff,
             .segment_entry_size = header.e_phentsize};
    read_sections(header);
    const bool has_segments = !file_.debug_only && detail != Detail::sections;
    for (const auto& section : file_.sections) {
      if (section.type == SHT_NOTE && (file_.is_object() || !has_segments))
        read_notes(section.bytes, section.name.ends_with("property"));
    }
    if (has_segments) read_segments(header);
    if (has_segments && file_.sections.empty() && file_.segments.empty())
      throw_damaged("it has no sections or segments");
    if (detail == Detail::code) {
      read_code_tables();
      file_.has_read_relocations = true;
      follow_descriptors(file_);
    }
    return std::move(file_);
  }

 private:
  std::string_view slice(std::uint64_t offset, std::uint64_t size, const char* what) const {
    if (size == 0) return {};
    if (offset > bytes_.size() || size > bytes_.size() - offset) {
      throw_damaged(std::string(what) + " lies past the end of the file");
    }
    return bytes_.substr(offset, size);
  }

  // Has libelf put a table in this machine's byte order. Its accessors take null for an empty one.
  Elf_Data* convert(std::string_view table, Elf_Type type) {
    // Tables don't overlap, so a file can't make us copy it over and over.
    if ((converted_ += table.size()) > 4 * bytes_.size()) throw_damaged("its tables overlap");
    if (table.empty()) return nullptr;
    return checked(elf_getdata_rawchunk(elf_.get(), table.data() - bytes_.data(), table.size(), type));
  }

  void read_sections(const GElf_Ehdr& header) {
    // libelf takes a table that is cut short for no table.
    slice(header.e_shoff, std::uint64_t{header.e_shnum} * header.e_shentsize, "the section table");
    std::size_t count = 0;
    std::size_t names = 0;
    if (elf_getshdrnum(elf_.get(), &count) != 0 || elf_getshdrstrndx(elf_.get(), &names) != 0) {
      throw_damaged(elf_errmsg(-1));
    }
    for (std::size_t i = 0; i < count; ++i) {
      auto& raw = headers_.emplace_back();
      checked(gelf_getshdr(elf_getscn(elf_.get(), i), &raw));
      const bool empty = raw.sh_type == SHT_NOBITS || raw.sh_type == SHT_NULL;
      file_.sections.push_back({.type = raw.sh_type,
                                .flags = raw.sh_flags,
                                .address = file_.is_object() ? raw.sh_offset : raw.sh_addr,
                                .bytes = slice(raw.sh_offset, empty ? 0 : raw.sh_size, "a section"),
                                .size = raw.sh_size});
    }
    for (std::size_t i = 1; i < count && names != 0; ++i) {
      auto& section = file_.sections[i];
      section.name = string_at(section_at(names).bytes, headers_[i].sh_name);
      file_.debug_only |=
          section.type == SHT_NOBITS && (section.name == ".text" || section.name == ".dynamic");
    }
  }

  const Section& section_at(std::size_t index) const {
    if (index >= file_.sections.size()) throw_damaged("it refers to a section that it lacks");
    return file_.sections[index];
  }

  void read_segments(const GElf_Ehdr& header) {
    slice(header.e_phoff, std::uint64_t{header.e_phnum} * header.e_phentsize, "the segment table");
    for (int i = 0; i < header.e_phnum; ++i) {
      GElf_Phdr raw;
      checked(gelf_getphdr(elf_.get(), i, &raw));
      file_.segments.push_back({raw.p_type, raw.p_flags, raw.p_vaddr, raw.p_offset, raw.p_align,
                                slice(raw.p_offset, raw.p_filesz, "a segment"), raw.p_memsz});
    }
    const Segment* dynamic = nullptr;
    for (const auto& segment : file_.segments) {
      // The kernel takes the first loader, and the loader takes the last dynamic segment.
      if (segment.type == PT_INTERP && file_.loader.empty()) file_.loader = string_at(segment.bytes, 0);
      if (segment.type == PT_NOTE) read_notes(segment.bytes, segment.alignment == 8);
      if (segment.type == PT_DYNAMIC && !segment.bytes.empty()) dynamic = &segment;
    }
    if (dynamic != nullptr) read_dynamic(loaded_table(dynamic->address));
  }

  void read_notes(std::string_view table, bool wide) {
    auto* data = convert(table, wide && file_.bits == 64 ? ELF_T_NHDR8 : ELF_T_NHDR);
    GElf_Nhdr note;
    std::size_t name = 0;
    std::size_t content = 0;
    for (std::size_t at = 0; !table.empty() && (at = gelf_getnote(data, at, &note, &name, &content)) != 0;) {
      if (table.substr(name, note.n_namesz) == std::string_view(ELF_NOTE_GNU, sizeof ELF_NOTE_GNU)) {
        file_.notes.push_back({note.n_type, table.substr(content, note.n_descsz)});
      }
    }
  }

  // The loader reads no section header, so these tables are found by their addresses alone.
  std::string_view loaded_table(std::uint64_t address) const {
    const auto table = file_.loaded_at(address);
    if (table.empty()) throw_damaged("a dynamic table lies outside its segments");
    return table;
  }

  // To the end of its segment. Empty if there is no such entry.
  std::string_view dynamic_table(std::int64_t tag) const {
    return file_.dynamic.contains(tag) ? loaded_table(file_.dynamic_value(tag)) : std::string_view();
  }

  std::string_view dynamic_table(std::int64_t tag, std::uint64_t size) const {
    return size == 0 || !file_.dynamic.contains(tag) ? std::string_view()
                                                     : Cursor(dynamic_table(tag), false).take(size);
  }

  void read_dynamic(std::string_view table) {
    const auto word = static_cast<unsigned>(file_.bits / 8);
    Cursor items(table, file_.big_endian);
    std::map<std::int64_t, std::vector<std::uint64_t>> values;
    while (!items.done()) {
      const auto tag = static_cast<std::int64_t>(items.number(word));
      if (tag == DT_NULL) break;
      file_.dynamic[tag] = items.number(word);
      values[tag].push_back(file_.dynamic[tag]);
    }
    const auto strings = dynamic_table(DT_STRTAB);
    for (const auto name : values[DT_NEEDED]) file_.libraries.push_back(string_at(strings, name));
    for (const auto name : values[DT_FILTER]) file_.filters.push_back(string_at(strings, name));
    for (const auto name : values[DT_AUXILIARY]) file_.auxiliaries.push_back(string_at(strings, name));
    for (const auto& [tag, value] : file_.dynamic) {
      if (tag == DT_SONAME) file_.soname = string_at(strings, value);
      // DT_RUNPATH has the higher number, and wins.
      if (tag == DT_RPATH || tag == DT_RUNPATH) file_.run_path = string_at(strings, value);
    }
    const auto count = count_dynamic_symbols();
    file_.dynamic_symbols = read_symbols(dynamic_table(DT_SYMTAB, count * symbol_size()), strings, {});
    Cursor indexes(dynamic_table(DT_VERSYM, count * 2), file_.big_endian);
    for (auto& symbol : file_.dynamic_symbols) {
      const auto index = indexes.done() ? 0 : indexes.number(2);
      symbol.version = index & 0x7fff;
      symbol.superseded = (index & 0x8000) != 0;
    }
    if (file_.dynamic.contains(DT_VERNEED)) read_needs(dynamic_table(DT_VERNEED), strings);
    if (file_.dynamic.contains(DT_VERDEF)) read_definitions(dynamic_table(DT_VERDEF), strings);
  }

  std::size_t symbol_size() const { return file_.bits == 64 ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym); }

  std::size_t count_dynamic_symbols() {
    auto count = HashTable(file_).symbol_count();
    if (count != 0) return count;
    // A file that exports nothing shows its size only by what its relocations name, or in a section header.
    for (const auto& relocation : dynamic_relocations())
      count = std::max(count, std::size_t{relocation.symbol} + 1);
    const auto section = std::ranges::find(file_.sections, SHT_DYNSYM, &Section::type);
    const bool is_same =
        section != file_.sections.end() && section->address == file_.dynamic_value(DT_SYMTAB);
    return std::max(count, is_same ? section->bytes.size() / symbol_size() : 0);
  }

  Cursor version_record(std::string_view table, std::uint64_t offset) const {
    if (offset >= table.size() || offset % 4 != 0) throw_damaged("its symbol versions leave their table");
    return {table.substr(offset), file_.big_endian};
  }

  static void check_version_format(Cursor& record) {
    if (record.number(2) != VER_NEED_CURRENT) throw_damaged("its symbol versions are of no known format");
  }

  void add_version(std::uint64_t index, const Version& version) {
    if (!file_.versions.emplace(index & 0x7fff, version).second)
      throw_damaged("two versions have one number");
  }

  // Each record tells how far on the next one is. The loader ignores the counts.
  void read_needs(std::string_view table, std::string_view strings) {
    for (std::uint64_t at = 0, next = 1; next != 0; at += next) {
      auto need = version_record(table, at);
      check_version_format(need);
      need.take(2);
      const auto library = string_at(strings, need.number(4));
      if (library.empty()) throw_damaged("it needs versions of a library with no name");
      for (std::uint64_t item = at + need.number(4), step = 1; step != 0; item += step) {
        auto each = version_record(table, item);
        const auto hash = static_cast<std::uint32_t>(each.number(4));
        const bool weak = (each.number(2) & VER_FLG_WEAK) != 0;
        const auto index = each.number(2);
        add_version(index, {string_at(strings, each.number(4)), library, weak, hash});
        step = each.number(4);
      }
      next = need.number(4);
    }
  }

  void read_definitions(std::string_view table, std::string_view strings) {
    for (std::uint64_t at = 0, next = 1; next != 0; at += next) {
      auto definition = version_record(table, at);
      check_version_format(definition);
      definition.take(2);
      const auto index = definition.number(2);
      definition.take(2);
      const auto hash = static_cast<std::uint32_t>(definition.number(4));
      const auto name = version_record(table, at + definition.number(4)).number(4);
      add_version(index, {.name = string_at(strings, name), .hash = hash});
      next = definition.number(4);
    }
  }

  std::vector<Symbol> read_symbols(std::string_view table, std::string_view strings,
                                   std::string_view extended) {
    auto* data = convert(table, ELF_T_SYM);
    auto* indexes = extended.empty() ? nullptr : convert(extended, ELF_T_WORD);
    std::vector<Symbol> symbols;
    GElf_Sym raw;
    Elf32_Word large_index = 0;
    for (int i = 0; gelf_getsymshndx(data, indexes, i, &raw, &large_index) != nullptr; ++i) {
      Symbol symbol{.name = string_at(strings, raw.st_name),
                    .address = raw.st_value,
                    .size = raw.st_size,
                    .type = static_cast<std::uint8_t>(GELF_ST_TYPE(raw.st_info)),
                    .binding = static_cast<std::uint8_t>(GELF_ST_BIND(raw.st_info)),
                    .hidden = GELF_ST_VISIBILITY(raw.st_other) == STV_HIDDEN,
                    .defined = raw.st_shndx != SHN_UNDEF,
                    .other = raw.st_other};
      const std::size_t index = raw.st_shndx == SHN_XINDEX ? large_index : raw.st_shndx;
      if ((raw.st_shndx < SHN_LORESERVE || raw.st_shndx == SHN_XINDEX) && index < file_.sections.size()) {
        symbol.in_code = (file_.sections[index].flags & SHF_EXECINSTR) != 0;
        if (file_.is_object()) symbol.address += file_.sections[index].address;
      } else if (file_.sections.empty()) {
        symbol.in_code = symbol.defined && (symbol.type == STT_FUNC || symbol.type == STT_GNU_IFUNC);
      }
      symbols.push_back(symbol);
    }
    return symbols;
  }

  void read_relocations(std::string_view table, bool with_addends, std::uint64_t base,
                        std::vector<Relocation>& list) {
    auto* data = convert(table, with_addends ? ELF_T_RELA : ELF_T_REL);
    const auto add = [&](const auto& raw, std::optional<std::uint64_t> addend) {
      list.push_back({base + raw.r_offset, static_cast<std::uint32_t>(GELF_R_TYPE(raw.r_info)),
                      static_cast<std::uint32_t>(GELF_R_SYM(raw.r_info)), addend});
    };
    GElf_Rela full;
    GElf_Rel brief;
    for (int i = 0; with_addends && gelf_getrela(data, i, &full) != nullptr; ++i) add(full, full.r_addend);
    for (int i = 0; !with_addends && gelf_getrel(data, i, &brief) != nullptr; ++i) add(brief, std::nullopt);
  }

  std::vector<Relocation> dynamic_relocations() {
    std::vector<Relocation> list;
    const auto of_calls = dynamic_table(DT_JMPREL, file_.dynamic_value(DT_PLTRELSZ));
    for (const auto& [tag, size] : {std::pair(DT_RELA, DT_RELASZ), std::pair(DT_REL, DT_RELSZ)}) {
      auto table = dynamic_table(tag, file_.dynamic_value(size));
      // Some linkers count those of calls twice.
      if (table.size() >= of_calls.size() && table.end() == of_calls.end())
        table.remove_suffix(of_calls.size());
      read_relocations(table, tag == DT_RELA, 0, list);
    }
    read_relocations(of_calls, file_.dynamic_value(DT_PLTREL) == DT_RELA, 0, list);
    return list;
  }

  void read_code_tables() {
    std::string_view extended;
    for (const auto& section : file_.sections) {
      if (section.type == SHT_SYMTAB_SHNDX) extended = section.bytes;
    }
    for (std::size_t i = 0; i < headers_.size(); ++i) {
      const auto& raw = headers_[i];
      const auto bytes = file_.sections[i].bytes;
      if (raw.sh_type == SHT_SYMTAB)
        file_.symbols = read_symbols(bytes, section_at(raw.sh_link).bytes, extended);
      if (raw.sh_type != SHT_REL && raw.sh_type != SHT_RELA) continue;
      if (!file_.is_object()) {
        // A static program applies its own.
        if ((raw.sh_flags & SHF_ALLOC) != 0 && file_.dynamic.empty())
          read_relocations(bytes, raw.sh_type == SHT_RELA, 0, file_.relocations);
      } else if (const auto& patched = section_at(raw.sh_info);
                 (patched.flags & SHF_EXECINSTR) != 0 || patched.name.starts_with(".data") ||
                 patched.name.starts_with(".rodata") || patched.name == ".toc" || patched.name == ".opd") {
        read_relocations(bytes, raw.sh_type == SHT_RELA, patched.address, file_.relocations);
      }
    }
    if (!file_.dynamic.empty()) file_.relocations = dynamic_relocations();
  }

  std::string_view bytes_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_;
  std::vector<GElf_Shdr> headers_;
  std::uint64_t converted_ = 0;
  File file_;
};

}  // namespace

File read(std::string_view bytes, Detail detail) { return Reader(bytes).read(detail); }

}  // namespace rootsmith::elf
