#include <gelf.h>

#include <memory>

#include "elf/bytes.hpp"
#include "elf/descriptors.hpp"
#include "elf/file.hpp"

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
             .entry = header.e_entry};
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
                                slice(raw.p_offset, raw.p_filesz, "a segment")});
    }
    for (const auto& segment : file_.segments) {
      if (segment.type == PT_INTERP) file_.loader = string_at(segment.bytes, 0);
      if (segment.type == PT_NOTE) read_notes(segment.bytes, segment.alignment == 8);
      if (segment.type == PT_DYNAMIC) read_dynamic(segment.bytes);
    }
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

  // The loader reads no section header, and a file may have none: a table then ends where the next begins.
  std::string_view dynamic_table(std::int64_t tag) const {
    const auto found = file_.dynamic.find(tag);
    if (found == file_.dynamic.end()) return {};
    const auto start = found->second;
    for (const auto& section : file_.sections) {
      const bool loaded = (section.flags & SHF_ALLOC) != 0 && !section.bytes.empty();
      if (loaded && section.address == start) return section.bytes;
    }
    auto table = file_.loaded_at(start);
    if (table.empty()) throw_damaged("a dynamic table lies outside its segments");
    for (const auto other : {DT_HASH, DT_GNU_HASH, DT_STRTAB, DT_SYMTAB, DT_VERSYM, DT_VERDEF, DT_VERNEED,
                             DT_REL, DT_RELA, DT_JMPREL}) {
      const auto next = file_.dynamic.find(other);
      if (next != file_.dynamic.end() && next->second > start) table = table.substr(0, next->second - start);
    }
    return table;
  }

  void read_dynamic(std::string_view table) {
    auto* data = convert(table, ELF_T_DYN);
    std::vector<std::uint64_t> needed;
    GElf_Dyn item;
    for (int i = 0; gelf_getdyn(data, i, &item) != nullptr && item.d_tag != DT_NULL; ++i) {
      file_.dynamic[item.d_tag] = item.d_un.d_val;
      if (item.d_tag == DT_NEEDED) needed.push_back(item.d_un.d_val);
    }
    const auto strings = dynamic_table(DT_STRTAB);
    for (const auto name : needed) file_.libraries.push_back(string_at(strings, name));
    for (const auto& [tag, value] : file_.dynamic) {
      if (tag == DT_SONAME) file_.soname = string_at(strings, value);
      // DT_RUNPATH has the higher number, and wins.
      if (tag == DT_RPATH || tag == DT_RUNPATH) file_.run_path = string_at(strings, value);
    }
    file_.dynamic_symbols = read_symbols(dynamic_table(DT_SYMTAB), strings, {});
    auto* indexes = convert(dynamic_table(DT_VERSYM), ELF_T_HALF);
    GElf_Versym index = 0;
    for (std::size_t i = 0; i < file_.dynamic_symbols.size(); ++i) {
      if (gelf_getversym(indexes, static_cast<int>(i), &index) == nullptr) break;
      file_.dynamic_symbols[i].version = index & 0x7fff;
      file_.dynamic_symbols[i].superseded = (index & 0x8000) != 0;
    }
    if (file_.dynamic.contains(DT_VERNEED))
      read_needs(convert(dynamic_table(DT_VERNEED), ELF_T_VNEED), strings);
    if (file_.dynamic.contains(DT_VERDEF)) {
      read_definitions(convert(dynamic_table(DT_VERDEF), ELF_T_VDEF), strings);
    }
  }

  static int version_offset(const Elf_Data* data, std::uint64_t offset) {
    if (data == nullptr || offset >= data->d_size || offset % 4 != 0)
      throw_damaged("its symbol versions leave their table");
    return static_cast<int>(offset);
  }

  void add_version(std::uint16_t index, const Version& version) {
    if (!file_.versions.emplace(index & 0x7fff, version).second)
      throw_damaged("two versions have one number");
  }

  void read_needs(Elf_Data* data, std::string_view strings) {
    GElf_Verneed need{.vn_next = 1};
    for (std::uint64_t at = 0; need.vn_next != 0; at += need.vn_next) {
      checked(gelf_getverneed(data, version_offset(data, at), &need));
      GElf_Vernaux each{.vna_next = need.vn_cnt};
      for (auto item = at + need.vn_aux; each.vna_next != 0; item += each.vna_next) {
        checked(gelf_getvernaux(data, version_offset(data, item), &each));
        add_version(each.vna_other, {string_at(strings, each.vna_name), string_at(strings, need.vn_file),
                                     (each.vna_flags & VER_FLG_WEAK) != 0});
      }
    }
  }

  void read_definitions(Elf_Data* data, std::string_view strings) {
    GElf_Verdef definition{.vd_next = 1};
    for (std::uint64_t at = 0; definition.vd_next != 0; at += definition.vd_next) {
      checked(gelf_getverdef(data, version_offset(data, at), &definition));
      GElf_Verdaux name;
      checked(gelf_getverdaux(data, version_offset(data, at + definition.vd_aux), &name));
      add_version(definition.vd_ndx, {string_at(strings, name.vda_name)});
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

  void read_relocations(std::string_view table, bool with_addends, std::uint64_t base) {
    auto* data = convert(table, with_addends ? ELF_T_RELA : ELF_T_REL);
    const auto add = [&](const auto& raw, std::optional<std::uint64_t> addend) {
      file_.relocations.push_back({base + raw.r_offset, static_cast<std::uint32_t>(GELF_R_TYPE(raw.r_info)),
                                   static_cast<std::uint32_t>(GELF_R_SYM(raw.r_info)), addend});
    };
    GElf_Rela full;
    GElf_Rel brief;
    for (int i = 0; with_addends && gelf_getrela(data, i, &full) != nullptr; ++i) add(full, full.r_addend);
    for (int i = 0; !with_addends && gelf_getrel(data, i, &brief) != nullptr; ++i) add(brief, std::nullopt);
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
        if ((raw.sh_flags & SHF_ALLOC) != 0) read_relocations(bytes, raw.sh_type == SHT_RELA, 0);
      } else if (const auto& patched = section_at(raw.sh_info);
                 (patched.flags & SHF_EXECINSTR) != 0 || patched.name.starts_with(".data") ||
                 patched.name.starts_with(".rodata") || patched.name == ".toc" || patched.name == ".opd") {
        read_relocations(bytes, raw.sh_type == SHT_RELA, patched.address);
      }
    }
    if (!headers_.empty()) return;
    auto tags = file_.dynamic;
    const auto sized = [&](int table, int size) {
      return file_.loaded_at(tags[table]).substr(0, tags[size]);
    };
    read_relocations(sized(DT_RELA, DT_RELASZ), true, 0);
    read_relocations(sized(DT_REL, DT_RELSZ), false, 0);
    read_relocations(sized(DT_JMPREL, DT_PLTRELSZ), tags[DT_PLTREL] == DT_RELA, 0);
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
