#include "audit/defects.hpp"

#include <elf.h>
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <climits>

#include "elf/bytes.hpp"
#include "elf/hash_table.hpp"
#include "elf/loader_relocations.hpp"

namespace rootsmith::audit {
namespace {

// Each check throws at the first fault.
class DefectSearch {
 public:
  explicit DefectSearch(const elf::File& file) : file_(file), word_(static_cast<unsigned>(file.bits / 8)) {
    for (const auto& segment : file.segments) {
      if (segment.type == PT_LOAD) loads_.push_back(&segment);
    }
  }

  void run() const {
    require(
        file_.segment_entry_size == (word_ == 8 ? sizeof(Elf64_Phdr) : sizeof(Elf32_Phdr)) && !loads_.empty(),
        "it has no program headers that can be loaded");
    check_loads();
    if (is_started()) check_start();
    if (relocates_itself(file_)) return;
    check_other_segments();
    check_entries();
    check_symbols();
    check_relocations();
    check_sections();
  }

 private:
  static void require(bool holds, const char* fault) {
    if (!holds) throw Error(fault);
  }

  bool is_started() const { return file_.is_program() || (file_.dynamic.empty() && file_.entry != 0); }
  bool has(std::int64_t tag) const { return file_.dynamic.contains(tag); }
  std::uint64_t value(std::int64_t tag) const { return file_.dynamic_value(tag); }

  bool is_mapped(std::uint64_t address, std::uint64_t size, std::uint32_t flags) const {
    return std::ranges::any_of(loads_, [&](const elf::Segment* load) {
      const auto at = address - load->address;
      return at <= load->size && size <= load->size - at && (load->flags & flags) == flags;
    });
  }

  // On big-endian PowerPC, a function's address is that of its descriptor.
  bool is_code(std::uint64_t address) const {
    const auto bytes = file_.loaded_at(address);
    return !bytes.empty() && bytes.data() != file_.bytes.data() &&
           is_mapped(address, 1, file_.machine == EM_PPC64 ? 0 : PF_X);
  }

  bool has_tls() const {
    return std::ranges::any_of(
        file_.segments, [](const elf::Segment& each) { return each.type == PT_TLS && each.size != 0; });
  }

  void check_loads() const {
    // No Linux machine gives a process more by default.
    const std::uint64_t top = std::uint64_t{1} << (word_ == 8 ? 48 : 32);
    const elf::Segment* last = nullptr;
    for (const auto* load : loads_) {
      const auto shift = load->address - load->offset;
      require(load->bytes.size() <= load->size, "a segment is larger in the file than in memory");
      require(load->address < top && load->size <= top - load->address, "a segment lies outside memory");
      if (load->size == 0) continue;
      // A segment that is aligned for less than a page has a finding of its own.
      const bool has_pages = load->alignment % smallest_page == 0;
      require(!has_pages || shift % smallest_page == 0,
              "a segment's address and offset are not in the same place of a page");
      if (last != nullptr) {
        require(load->address >= last->address, "its segments are out of order");
        // A segment is mapped with all of its first page.
        const auto start = has_pages && !load->bytes.empty() ? load->address & -smallest_page : load->address;
        require(start >= last->address + last->size || shift == last->address - last->offset,
                "its segments overlap");
      }
      last = load;
    }
  }

  void check_start() const {
    require(is_code(file_.entry), "its entry point is not in its code");
    const auto& all = file_.segments;
    const auto loader = std::ranges::find(all, PT_INTERP, &elf::Segment::type);
    if (loader == all.end())
      return require(file_.libraries.empty(), "it needs libraries, and names no loader");
    require(loader->bytes.size() > 1 && loader->bytes.back() == '\0' && loader->bytes.size() <= PATH_MAX,
            "the name of its loader is broken");
    require(!file_.loaded_at(loader->address).empty(), "the name of its loader is in no segment");
    // The loader learns from PT_PHDR where the program lies, before it reads the other segments.
    const auto headers = std::ranges::find(all, PT_PHDR, &elf::Segment::type);
    if (headers == all.end()) return require(file_.type == ET_EXEC, "it has no PT_PHDR");
    require(file_.loaded_at(headers->address).data() == file_.bytes.data() + file_.segment_table &&
                is_mapped(headers->address, 1, PF_R) &&
                (file_.type == ET_EXEC || headers < std::ranges::find(all, PT_DYNAMIC, &elf::Segment::type)),
            "its PT_PHDR does not lead to its program headers");
  }

  void check_other_segments() const {
    require(!file_.dynamic.empty(), "it has no dynamic segment");
    for (const auto& segment : file_.segments) {
      const auto size = segment.bytes.size();
      if (segment.type == PT_DYNAMIC && size != 0) {
        require(is_mapped(segment.address, 1, segment.flags & (PF_R | PF_W)),
                "its dynamic segment is mapped with other rights than it asks for");
      } else if (segment.type == PT_TLS && segment.size != 0) {
        require(size <= segment.size && segment.size >> 32 == 0 && std::has_single_bit(segment.alignment) &&
                    (size == 0 || (segment.address != 0 && is_mapped(segment.address, size, PF_R))),
                "its segment of thread-local data is broken");
      } else if (segment.type == PT_GNU_RELRO && segment.size != 0) {
        // A linker rounds its end up to the largest page.
        const auto* last = loads_.back();
        require(is_mapped(segment.address, 1, 0) &&
                    segment.size <= last->address + last->size + last->alignment - segment.address,
                "its RELRO segment lies outside the others");
      }
    }
  }

  void check_entries() const {
    require(has(DT_STRTAB) && has(DT_SYMTAB), "it has no table of dynamic symbols");
    // The ELF header is at 0.
    for (const auto tag : {DT_STRTAB, DT_SYMTAB, DT_GNU_HASH, DT_VERSYM, DT_VERNEED, DT_VERDEF})
      require(!has(tag) || (value(tag) != 0 && is_mapped(value(tag), 1, PF_R)),
              "a dynamic table cannot be read");
    require(has(DT_VERSYM) || (!has(DT_VERNEED) && !has(DT_VERDEF)), "its symbols lack their versions");
    for (const auto tag : {DT_INIT, DT_FINI})
      require(!has(tag) || is_code(value(tag)), "its DT_INIT or DT_FINI is not in its code");
    for (const auto& [table, size] :
         {std::pair(DT_INIT_ARRAY, DT_INIT_ARRAYSZ), {DT_FINI_ARRAY, DT_FINI_ARRAYSZ}}) {
      require(has(table) == has(size) &&
                  (value(size) == 0 || (value(table) != 0 && is_mapped(value(table), value(size), PF_R))),
              "its list of constructors or destructors lies outside its segments");
    }
    require(value(DT_PLTRELSZ) == 0 || is_mapped(value(DT_PLTGOT), 1, 0) || !has(DT_PLTGOT),
            "its DT_PLTGOT lies outside its segments");
  }

  void check_symbols() const {
    const elf::HashTable table(file_);
    require(has(DT_GNU_HASH) || has(DT_HASH), "it has no hash table");
    for (std::size_t i = 0; i < file_.dynamic_symbols.size(); ++i) {
      const auto& symbol = file_.dynamic_symbols[i];
      require(symbol.version < 2 || file_.versions.contains(symbol.version),
              "a symbol has a version that the file does not list");
      require(i == 0 ? symbol.binding == STB_LOCAL
                     : symbol.binding <= STB_WEAK || symbol.binding == STB_GNU_UNIQUE,
              "a symbol has a binding that loaders do not know");
      if (!symbol.defined || symbol.binding == STB_LOCAL || i < table.first_hashed()) continue;
      // Each version has a symbol of its name, which nothing looks for. Renaming a version leaves that
      // astray.
      const auto* version = file_.version_of(symbol);
      if (!table.leads_to(symbol.name, i) && (version == nullptr || version->name != symbol.name))
        throw Error(fmt::format("its hash table does not lead to {}", symbol.name));
    }
    for (const auto& [index, version] : file_.versions) {
      // The first version only names the file, so the loader never compares its hash.
      if (index > 1 && version.hash != elf::classic_hash(version.name))
        throw Error(fmt::format("its version {} has the wrong hash", version.name));
    }
  }

  void check_relocation_table(std::int64_t table, std::int64_t size, std::uint64_t entry_size) const {
    require(value(size) % entry_size == 0 && (has(table) ? has(size) : value(size) == 0) &&
                (value(size) == 0 || file_.loaded_at(value(table)).size() >= value(size)),
            "a table of relocations has the wrong size");
  }

  void check_relocation(const elf::Relocation& relocation, const elf::LoaderRelocations& types,
                        std::uint32_t rights) const {
    require(is_mapped(relocation.address, 1, rights), "a relocation is outside its writable segments");
    if (relocation.type == types.relative && relocation.symbol == 0) return;
    const auto is_in = [&](const auto& list) { return std::ranges::count(list, relocation.type) > 0; };
    if (!types.others.empty() && relocation.type != types.relative && !is_in(types.of_symbols) &&
        !is_in(types.others) && !is_in(types.static_tls))
      throw Error(fmt::format("it has a relocation of type {}, which loaders do not apply", relocation.type));
    const bool is_own = relocation.symbol == 0 || (relocation.symbol < file_.dynamic_symbols.size() &&
                                                   file_.dynamic_symbols[relocation.symbol].defined);
    require(!is_own || !is_in(types.static_tls) || has_tls(),
            "it has thread-local data, and no segment for it");
    if (relocation.symbol == 0) return require(!is_in(types.of_symbols), "a relocation names no symbol");
    require(relocation.symbol < file_.dynamic_symbols.size(), "a relocation names no symbol");
    const auto& symbol = file_.dynamic_symbols[relocation.symbol];
    require(symbol.defined || (symbol.binding != STB_LOCAL && !symbol.name.empty()),
            "a relocation names a symbol that nothing can define");
  }

  void check_relocations() const {
    const std::uint64_t word = word_;
    for (const auto& [table, size, entry, words] : {std::tuple(DT_RELA, DT_RELASZ, DT_RELAENT, 3U),
                                                    {DT_REL, DT_RELSZ, DT_RELENT, 2U},
                                                    {DT_RELR, DT_RELRSZ, DT_RELRENT, 1U}}) {
      check_relocation_table(table, size, word * words);
      require(!has(table) || value(entry) == word * words, "its relocations have the wrong size");
    }
    const auto kind = value(DT_PLTREL);
    require(has(DT_PLTREL) == has(DT_JMPREL) &&
                (!has(DT_PLTREL) || kind == DT_RELA || (kind == DT_REL && word == 4)),
            "its relocations for calls are of no known kind");
    check_relocation_table(DT_JMPREL, DT_PLTRELSZ, word * (kind == DT_RELA ? 3 : 2));
    const auto& types = elf::loader_relocations(file_);
    const bool writes_code = has(DT_TEXTREL) || (value(DT_FLAGS) & DF_TEXTREL) != 0;
    // The loader takes the first DT_RELACOUNT relocations to be relative, without reading their types.
    const auto relative = std::min(value(DT_RELACOUNT), value(DT_RELASZ) / (3 * word));
    for (std::size_t i = 0; i < file_.relocations.size(); ++i) {
      const auto type = file_.relocations[i].type;
      require(i >= relative || type == types.relative || types.machine == 0, "its DT_RELACOUNT is too high");
      // A linker leaves a relocation that it has no use for all zero.
      if (type != 0 || file_.relocations[i].symbol != 0)
        check_relocation(file_.relocations[i], types, writes_code ? 0 : PF_W);
    }
  }

  // The loader reads no section, but the linker's own record shows a table that the dynamic entries have
  // lost.
  void check_sections() const {
    for (const auto& section : file_.sections) {
      if (section.bytes.empty() || (section.flags & SHF_ALLOC) == 0) continue;
      const auto is_in = [&](std::int64_t table, std::int64_t size) {
        return section.address - value(table) < value(size);
      };
      const auto name = section.name;
      if (name == ".rela.dyn" || name == ".rela.plt" || name == ".rel.dyn" || name == ".rel.plt") {
        require(is_in(DT_RELA, DT_RELASZ) || is_in(DT_REL, DT_RELSZ) || is_in(DT_JMPREL, DT_PLTRELSZ),
                "its dynamic entries leave out a table of relocations");
      }
    }
  }

  const elf::File& file_;
  unsigned word_;
  std::vector<const elf::Segment*> loads_;
};

}  // namespace

bool relocates_itself(const elf::File& file) {
  if (!file.loader.empty() || !file.libraries.empty()) return false;
  // A packed program has no dynamic segment. Every loader has the variable through which debuggers find it.
  return file.is_program() || (file.dynamic.empty() && file.entry != 0) ||
         std::ranges::any_of(file.dynamic_symbols, [](const elf::Symbol& symbol) {
           return symbol.defined && (symbol.name == "_r_debug" || symbol.name == "_dl_debug_addr");
         });
}

bool is_stub(const elf::File& file) {
  const auto has_code = [](const elf::Segment& each) {
    return each.type == PT_LOAD && (each.flags & PF_X) != 0;
  };
  return !file.soname.empty() && !file.dynamic.contains(DT_GNU_HASH) && !file.dynamic.contains(DT_HASH) &&
         std::ranges::none_of(file.segments, has_code);
}

std::string defect_of(const elf::File& file) {
  try {
    DefectSearch(file).run();
    return {};
  } catch (const Error& error) {
    return error.what();
  }
}

bool has_empty_segment(const elf::File& file) {
  return std::ranges::any_of(file.segments, [](const elf::Segment& each) {
    return each.type == PT_LOAD && each.size == 0 && each.address % smallest_page == 0;
  });
}

bool is_misaligned(const elf::File& file) {
  return std::ranges::any_of(file.segments, [](const elf::Segment& each) {
    const auto mask = each.alignment - 1;
    return each.type == PT_LOAD && ((each.alignment | (each.address - each.offset)) & mask) != 0;
  });
}

std::string glibc_defect_of(const elf::File& file) {
  for (const auto& each : file.segments) {
    if (each.type == PT_LOAD && each.size == 0 && (each.address - each.offset) % smallest_page != 0)
      return "an empty segment's address and offset are not in the same place of a page";
  }
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(file.bytes[at]); };
  const auto abi = byte(EI_OSABI);
  const bool is_gnu = abi == ELFOSABI_GNU;
  if (abi != ELFOSABI_SYSV && !is_gnu && !(abi == ELFOSABI_ARM_AEABI && file.machine == EM_ARM))
    return fmt::format("its header names the ABI of another system ({})", abi);
  // GNU's versions count the loader's features: unique symbols, ifunc and absolute symbols.
  const bool is_known =
      byte(EI_ABIVERSION) <= (is_gnu ? 3 : 0) &&
      file.bytes.substr(EI_PAD, EI_NIDENT - EI_PAD).find_first_not_of('\0') == std::string::npos &&
      Cursor(file.bytes.substr(offsetof(Elf32_Ehdr, e_version)), file.big_endian).number(4) == EV_CURRENT;
  return is_known ? "" : "its header is of no known version";
}

}  // namespace rootsmith::audit
