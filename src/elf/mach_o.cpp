#include "elf/mach_o.hpp"

#include <elf.h>
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "elf/bytes.hpp"

namespace rootsmith::elf {
namespace {

// The numbers of Apple's <mach-o/loader.h>.
namespace macho {
enum Command : std::uint32_t {
  segment = 1,
  symtab = 2,
  dysymtab = 0xb,
  segment_64 = 0x19,
  min_macos = 0x24,
  min_ios = 0x25,
  function_starts = 0x26,
  data_in_code = 0x29,
  min_tvos = 0x2f,
  min_watchos = 0x30,
  build_version = 0x32,
  main = 0x80000028,
};
enum SectionType : std::uint8_t {
  zeros = 1,
  pointers = 6,
  lazy_pointers = 7,
  stubs = 8,
  constructors = 9,
  destructors = 10,
  large_zeros = 12,
  thread_zeros = 18,
  constructor_offsets = 22,
};
constexpr std::uint32_t object = 1, program = 2, debug_symbols = 10, x86 = 7, arm = 12, wide = 0x1000000;
constexpr std::uint32_t instructions = 0x80000400, debug = 0x2000000;
}  // namespace macho

class MachOReader {
 public:
  explicit MachOReader(std::string_view bytes) {
    file_.bytes = bytes;
    file_.is_mach_o = true;
  }

  MachO read() && {
    read_header();
    for (const auto& [type, command] : commands_) {
      if (type == macho::segment || type == macho::segment_64) read_segment(command);
    }
    read_platform();
    read_symbols();
    read_function_starts();
    read_data_in_code();
    for (const auto& section : sections_) {
      if (file_.is_object()) {
        read_relocations(section);
      } else if (section.type == macho::pointers || section.type == macho::lazy_pointers) {
        read_imports(section);
      } else {
        find_pointers_to_functions(section);
      }
    }
    return std::move(whole_);
  }

 private:
  // What only Mach-O says of one of the file's sections.
  struct Extra {
    std::size_t index;
    std::uint8_t type;
    Cursor relocations;
    std::uint64_t first_import;
  };

  Cursor at(std::uint64_t offset, std::uint64_t size) const {
    Cursor all(file_.bytes, false);
    if (size != 0) all.take(offset);
    return all.part(size);
  }

  std::optional<Cursor> command(std::uint32_t type) const {
    const auto found = commands_.find(type);
    return found != commands_.end() ? std::optional(found->second) : std::nullopt;
  }

  // For a command that holds an offset and a size.
  Cursor table_of(std::uint32_t type) const {
    auto fields = command(type);
    if (!fields) return at(0, 0);
    const auto offset = fields->number(4);
    return at(offset, fields->number(4));
  }

  void read_header() {
    Cursor header(file_.bytes, false);
    width_ = header.number(4) == 0xfeedfacf ? 8 : 4;
    file_.bits = static_cast<int>(8 * width_);
    const auto cpu = whole_.cpu_type = header.number(4);
    // The top byte holds flags, such as the version of the pointer authentication ABI.
    whole_.cpu_subtype = header.number(4) & 0xffffff;
    file_.machine = cpu == macho::x86                   ? EM_386
                    : cpu == (macho::x86 | macho::wide) ? EM_X86_64
                    : cpu == macho::arm                 ? EM_ARM
                    : (cpu & 0xff) == macho::arm        ? EM_AARCH64
                                                        : EM_NONE;
    const auto type = header.number(4);
    file_.type = type == macho::object ? ET_REL : ET_DYN;
    file_.debug_only = type == macho::debug_symbols;
    if (type == macho::program) file_.dynamic[DT_FLAGS_1] = DF_1_PIE;
    // Apple has no static libc.
    if (!file_.is_object()) file_.libraries = {"libSystem"};
    header.take(4);
    const auto size = header.number(4);
    header.take(width_);
    for (auto rest = header.part(size); !rest.done();) {
      const auto kind = rest.number(4);
      commands_.emplace(kind, rest.part(rest.number(4) - 8));
    }
  }

  void read_platform() {
    const bool is_intel = (whole_.cpu_type & 0xff) == macho::x86;
    // The older commands do not tell a simulator from a device, but no device has an Intel CPU.
    const std::pair<std::uint32_t, std::uint32_t> sources[]{{macho::min_macos, 1},
                                                            {macho::min_ios, is_intel ? 7 : 2},
                                                            {macho::min_tvos, is_intel ? 8 : 3},
                                                            {macho::min_watchos, is_intel ? 9 : 4},
                                                            {macho::build_version, 0}};
    for (const auto& [type, platform] : sources) {
      auto fields = command(type);
      if (!fields) continue;
      whole_.platform = platform != 0 ? platform : fields->number(4);
      const auto version = fields->number(4);
      whole_.release = fmt::format("{}.{}", version >> 16, version >> 8 & 0xff);
      if ((version & 0xff) != 0) whole_.release += fmt::format(".{}", version & 0xff);
    }
  }

  void read_segment(Cursor fields) {
    fields.take(16);
    const auto address = fields.number(width_), size = fields.number(width_), offset = fields.number(width_);
    const auto bytes = at(offset, fields.number(width_)).rest();
    fields.take(4);
    const bool is_writable = (fields.number(4) & 2) != 0;
    // As in an ELF object, the file offset stands in for the address.
    if (file_.is_object()) shift_ = offset - address;
    if (!file_.is_object() && offset == 0 && !bytes.empty()) base_ = address;
    file_.segments.push_back({.type = PT_LOAD, .address = address + shift_, .bytes = bytes, .size = size});
    auto count = fields.number(4);
    for (fields.take(4); count > 0; --count) read_section(fields, is_writable);
  }

  // The analysis knows a section's role by its name in ELF.
  static std::string_view role_of(std::string_view name, std::uint8_t type) {
    static const std::map<std::string_view, std::string_view> roles{{"__stub_helper", ".plt"},
                                                                    {"__data", ".data"},
                                                                    {"__const", ".rodata"},
                                                                    {"__cstring", ".rodata"},
                                                                    {"__rodata", ".rodata"},
                                                                    {"__gopclntab", ".gopclntab"},
                                                                    {"__go_buildinfo", ".go.buildinfo"},
                                                                    {"__go_module", ".go.module"}};
    if (type == macho::stubs) return ".plt";
    if (type == macho::pointers || type == macho::lazy_pointers) return ".got";
    const auto found = roles.find(name);
    return found != roles.end() ? found->second : name;
  }

  void read_section(Cursor& fields, bool is_writable) {
    const auto padded = fields.take(16);
    const auto name = padded.substr(0, padded.find('\0'));
    fields.take(16);
    const auto address = fields.number(width_), size = fields.number(width_), offset = fields.number(4);
    fields.take(4);
    const auto relocations = fields.number(4), count = fields.number(4), flags = fields.number(4);
    const auto first_import = fields.number(4);
    fields.take(width_);
    const auto type = static_cast<std::uint8_t>(flags);
    const bool is_empty =
        type == macho::zeros || type == macho::large_zeros || type == macho::thread_zeros || file_.debug_only;
    const bool runs =
        type == macho::constructors || type == macho::destructors || type == macho::constructor_offsets;
    // These list every function, whether or not anything calls it.
    const bool describes = (flags & macho::debug) != 0 || name == "__eh_frame" || name == "__unwind_info";
    Section section{.name = role_of(name, type),
                    .type = static_cast<std::uint32_t>(is_empty    ? SHT_NOBITS
                                                       : runs      ? SHT_INIT_ARRAY
                                                       : describes ? SHT_NOTE
                                                                   : SHT_PROGBITS),
                    .flags = SHF_ALLOC,
                    .address = address + shift_,
                    .bytes = at(offset, is_empty ? 0 : size).rest(),
                    .size = size};
    if ((flags & macho::instructions) != 0) section.flags |= SHF_EXECINSTR;
    if (is_writable) section.flags |= SHF_WRITE;
    sections_.push_back(
        {file_.sections.size(), type, at(relocations, describes ? 0 : 8 * count), first_import});
    file_.sections.push_back(section);
  }

  void read_symbols() {
    // ELF's first symbol stands for none, so each index is one more than Mach-O's.
    file_.symbols.emplace_back();
    auto fields = command(macho::symtab);
    if (!fields) return;
    const auto offset = fields->number(4), count = fields->number(4), names_offset = fields->number(4);
    const auto names = at(names_offset, fields->number(4));
    for (auto table = at(offset, count * (8 + width_)); !table.done();)
      file_.symbols.push_back(read_symbol(table, names));
    if (file_.is_object()) return;
    // The loader sees only what is global.
    file_.dynamic_symbols = file_.symbols;
    std::ranges::replace_if(
        file_.dynamic_symbols, [](const Symbol& each) { return each.binding == STB_LOCAL; }, Symbol());
  }

  Symbol read_symbol(Cursor& table, Cursor names) const {
    constexpr unsigned for_debugger = 0xe0, private_external = 0x10, in_section = 0xe, external = 1,
                       thumb = 8;
    const auto name_offset = table.number(4), type = table.number(1), section = table.number(1);
    const auto description = table.number(2), value = table.number(width_);
    if ((type & for_debugger) != 0) return {};
    names.take(name_offset);
    Symbol symbol{.name = name_offset != 0 ? names.text() : "",
                  .binding = static_cast<std::uint8_t>((type & external) != 0 ? STB_GLOBAL : STB_LOCAL),
                  .hidden = (type & private_external) != 0,
                  .defined = (type & in_section) == in_section && section - 1 < file_.sections.size()};
    // The assembler marks each section's start so, and the header has a symbol too.
    const bool is_label = symbol.name.starts_with("ltmp") || symbol.name.starts_with("__mh_");
    // C's names have one more underscore here.
    symbol.name.remove_prefix(is_label ? symbol.name.size() : symbol.name.starts_with('_') ? 1 : 0);
    if (!symbol.defined) return symbol;
    symbol.address = (value + shift_) | (file_.machine == EM_ARM && (description & thumb) != 0 ? 1 : 0);
    symbol.in_code = !is_label && (file_.sections[section - 1].flags & SHF_EXECINSTR) != 0;
    // Mach-O does not say whether a symbol among the code is a function, or a table of assembly code.
    const bool is_function =
        file_.machine == EM_ARM && (symbol.binding != STB_LOCAL || symbol.address % 2 != 0);
    symbol.type = !symbol.in_code ? STT_OBJECT : is_function ? STT_FUNC : STT_NOTYPE;
    return symbol;
  }

  void read_function_starts() {
    auto address = base_;
    for (auto steps = table_of(macho::function_starts); !steps.done();) {
      const auto step = steps.uleb128();
      if (step != 0) functions_.insert(address += step);
    }
    for (const auto& symbol : file_.symbols) {
      if (symbol.in_code) functions_.insert(symbol.address);
    }
    file_.likely_functions = {functions_.begin(), functions_.end()};
    if (auto fields = command(macho::main)) {
      file_.symbols.push_back({.name = "main",
                               .address = base_ + fields->number(8),
                               .type = STT_FUNC,
                               .defined = true,
                               .in_code = true});
    }
  }

  // Such as the tables of a switch. They count from the header, or in an object from its first section.
  void read_data_in_code() {
    for (auto table = table_of(macho::data_in_code); !table.done(); table.take(2)) {
      const auto address = base_ + shift_ + table.number(4);
      file_.symbols.push_back({.address = address,
                               .size = table.number(2),
                               .type = STT_OBJECT,
                               .defined = true,
                               .in_code = true});
    }
  }

  void read_relocations(const Extra& extra) {
    const auto& section = file_.sections[extra.index];
    for (auto table = extra.relocations; !table.done();) {
      const auto offset = table.number(4), word = table.number(4);
      const auto symbol = static_cast<std::uint32_t>(word & 0xffffff),
                 type = static_cast<std::uint32_t>(word >> 28);
      const bool is_relative = (word >> 24 & 1) != 0, names_symbol = (word >> 27 & 1) != 0;
      // The top bit marks a 32-bit machine's other form, which names no symbol.
      if (offset >> 31 != 0 || type == subtrahend_type() || (!names_symbol && type != 0)) continue;
      const auto place = section.address + offset;
      Cursor field(section.bytes, false);
      field.take(offset);
      const auto stored = field.number(1U << (word >> 25 & 3));
      if (names_symbol) {
        // x86-64 counts from the field's end here, and from its start in ELF.
        const auto addend = stored - (is_relative && file_.machine == EM_X86_64 ? 4 : 0);
        file_.relocations.push_back(
            {place, is_relative ? relative_type(type) : address_type, symbol + 1, addend});
      } else if (!is_relative) {
        file_.relocations.push_back({place, address_type, 0, stored + shift_});
      }
    }
  }

  // The first of a pair that gives the difference of two addresses.
  std::uint32_t subtrahend_type() const { return file_.machine == EM_X86_64 ? 5 : 1; }

  // The analysis asks little of a relocation but whether it is a branch.
  std::uint32_t relative_type(std::uint32_t type) const {
    switch (file_.machine) {
      case EM_X86_64:
        return R_X86_64_PC32;
      case EM_AARCH64:
        return type == 2 ? R_AARCH64_CALL26 : address_type;
      case EM_ARM:
        return type == 5 || type == 6 ? R_ARM_CALL : address_type;
      default:
        return R_386_PLT32;
    }
  }

  void read_imports(const Extra& extra) {
    auto fields = command(macho::dysymtab);
    if (!fields) return;
    const auto& section = file_.sections[extra.index];
    fields->take(48);
    auto table = at(fields->number(4) + 4 * extra.first_import, section.bytes.size() / width_ * 4);
    for (auto place = section.address; !table.done(); place += width_) {
      const auto symbol = table.number(4) + 1;
      if (symbol < file_.dynamic_symbols.size() && file_.dynamic_symbols[symbol].binding != STB_LOCAL)
        file_.relocations.push_back({place, address_type, static_cast<std::uint32_t>(symbol), 0});
      else
        add_if_function(place, stored_address(section, place));
    }
  }

  // Each of the loader's encodings keeps an address, or its offset from the header, in the low 32 bits.
  std::uint64_t stored_address(const Section& section, std::uint64_t place) const {
    return (base_ & ~std::uint64_t{0xffffffff}) +
           Cursor(section.bytes.substr(place - section.address), false).number(4);
  }

  void add_if_function(std::uint64_t place, std::uint64_t address) {
    if (functions_.contains(address)) file_.relocations.push_back({place, address_type, 0, address});
  }

  // Constants hold no addresses. Swift and Objective-C keep offsets from the field itself there.
  void find_pointers_to_functions(const Extra& extra) {
    const auto& section = file_.sections[extra.index];
    if (section.type == SHT_NOTE || (section.flags & SHF_EXECINSTR) != 0) return;
    const bool holds_addresses = (section.flags & SHF_WRITE) != 0;
    const unsigned step = holds_addresses ? width_ : 4;
    for (std::uint64_t offset = 0; offset + step <= section.bytes.size(); offset += step) {
      const auto place = section.address + offset, stored = stored_address(section, place);
      add_if_function(place, holds_addresses                            ? stored
                             : extra.type == macho::constructor_offsets ? base_ + (stored & 0xffffffff)
                                                                        : place + sign_extend(stored, 32));
    }
  }

  // No machine's ELF gives this type of relocation a meaning.
  static constexpr std::uint32_t address_type = 0xffff;

  MachO whole_;
  File& file_ = whole_.code;
  unsigned width_ = 0;
  // The address of a linked file's header.
  std::uint64_t base_ = 0;
  // What is added to an object's addresses.
  std::uint64_t shift_ = 0;
  std::multimap<std::uint32_t, Cursor> commands_;
  std::vector<Extra> sections_;
  std::set<std::uint64_t> functions_;
};

}  // namespace

MachO read_mach_o(std::string_view bytes) { return MachOReader(bytes).read(); }

}  // namespace rootsmith::elf
