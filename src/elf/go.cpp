#include "elf/go.hpp"

#include <elf.h>

#include <algorithm>
#include <array>
#include <utility>

#include "elf/bytes.hpp"

namespace rootsmith::elf {
namespace {

// Of Go 1.18 and 1.19. Later ones add 1.
constexpr std::uint64_t magic = 0xfffffff0;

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

struct GoFunction {
  std::string_view name;
  Extent extent;
  bool is_assembly = false;
};

// Another linker than Go's may put it among other data.
std::optional<Section> table_of_functions(const File& file) {
  const auto own = std::ranges::find_if(
      file.sections, [](const Section& each) { return each.name.ends_with(".gopclntab"); });
  if (own != file.sections.end()) return *own;
  const auto data = std::ranges::find(file.sections, ".data.rel.ro", &Section::name);
  if (data == file.sections.end() || std::ranges::count(file.sections, ".go.buildinfo", &Section::name) == 0)
    return std::nullopt;
  for (std::size_t at = 0; at + 8 <= data->bytes.size(); at += 4) {
    Cursor header(data->bytes.substr(at), file.big_endian);
    if (header.number(4) >> 1 == magic >> 1 && header.number(2) == 0 && header.number(1) - 1 < 4 &&
        std::cmp_equal(header.number(1), file.bits / 8))
      return Section{.address = data->address + at, .bytes = data->bytes.substr(at)};
  }
  return std::nullopt;
}

std::vector<GoFunction> go_functions(const File& file) {
  const auto table = table_of_functions(file);
  if (!table || table->bytes.size() < 128) return {};
  const auto from = [&](std::uint64_t offset) {
    Cursor cursor(table->bytes, file.big_endian);
    cursor.take(offset);
    return cursor;
  };
  if (from(0).number(4) >> 1 != magic >> 1) return {};
  const unsigned size = file.bits / 8;
  const auto header = [&](unsigned index) { return from(8 + index * size).number(size); };
  // Go 1.26 moved the start of its code from this header to the module's data.
  const auto module = std::ranges::find(file.sections, ".go.module", &Section::name);
  const auto start =
      module != file.sections.end() ? pointer_in(file, *module, 22) : pointer_in(file, *table, 8 / size + 2);
  const auto names = header(3), functions = header(7);
  // Go 1.20 put a line number before a function's flags.
  const unsigned flags_at = (from(0).number(4) & 1) != 0 ? 41 : 37;
  constexpr unsigned assembly_flag = 4;
  std::vector<GoFunction> found;
  auto entries = from(functions);
  auto address = start + entries.number(4);
  for (auto count = header(0); count > 0; --count) {
    const auto record = functions + entries.number(4);
    const auto end = start + entries.number(4);
    found.push_back({from(names + from(record + 4).number(4)).text(),
                     {address, end - address},
                     (from(record + flags_at).number(1) & assembly_flag) != 0});
    address = end;
  }
  return found;
}

// Its packages that have assembly.
bool is_of_go_library(const GoFunction& function) {
  constexpr std::array starts{"crypto/", "hash/",    "internal/", "math.",
                              "math/",   "runtime.", "runtime/",  "vendor/golang.org/"};
  return std::ranges::any_of(starts, [&](const char* start) { return function.name.starts_with(start); });
}

bool is_assembly_of_a_package(const GoFunction& function) {
  return function.is_assembly && function.name.find('.') != std::string_view::npos;
}

// From the start of Go's build info to the end of its section or segment. Empty if there is none.
std::string_view build_info(const File& file) {
  constexpr std::string_view mark = "\xff Go buildinf:";
  constexpr std::size_t header_size = 32, alignment = 16;
  const auto is_info = [&](std::string_view bytes) {
    return bytes.size() >= header_size && bytes.starts_with(mark);
  };
  for (const auto& section : file.sections) {
    if (section.name == ".go.buildinfo" && is_info(section.bytes)) return section.bytes;
  }
  for (const auto& segment : file.segments) {
    if (!file.sections.empty() || segment.type != PT_LOAD || (segment.flags & PF_W) == 0) continue;
    for (auto at = -segment.address % alignment; at < segment.bytes.size(); at += alignment) {
      if (is_info(segment.bytes.substr(at))) return segment.bytes.substr(at);
    }
  }
  return {};
}

// Such as "go1.24.1" or "devel go1.25-4d1c255f15".
std::string_view version_in(const File& file, std::string_view info) {
  constexpr std::size_t flags_at = 15, pointer_at = 16, text_at = 32;
  constexpr unsigned holds_texts = 2;
  if ((info[flags_at] & holds_texts) != 0) {
    Cursor text(info.substr(text_at), false);
    return text.take(text.uleb128());
  }
  // Before Go 1.18, the header points to a Go string, which is an address and a length.
  const unsigned size = file.bits / 8;
  const auto string = file.loaded_at(Cursor(info.substr(pointer_at), file.big_endian).number(size));
  if (string.size() < std::size_t{2} * size) return {};
  Cursor words(string, file.big_endian);
  const auto text = file.loaded_at(words.number(size));
  return text.substr(0, words.number(size));
}

}  // namespace

void name_go_functions(File& file) {
  const auto functions = go_functions(file);
  if (functions.empty()) return;
  const auto first = functions.front().extent.start;
  const auto is_mapping = [](const Symbol& each) { return each.in_code && each.name.starts_with('$'); };
  const bool is_mapped = std::ranges::any_of(file.symbols, is_mapping);
  std::erase_if(file.symbols, [&](const Symbol& each) {
    return (each.type == STT_FUNC || is_mapping(each)) && each.address >= first &&
           each.address <= functions.back().extent.start;
  });
  if (is_mapped)
    file.symbols.push_back({.name = unmapped_code, .address = first, .defined = true, .in_code = true});
  for (const auto& function : functions) {
    file.symbols.push_back({.name = function.name,
                            .address = function.extent.start,
                            .type = STT_FUNC,
                            .defined = true,
                            .in_code = true});
  }
}

std::vector<Extent> code_that_go_answers_for(const File& file, bool with_compiled) {
  std::vector<Extent> extents;
  const auto functions = go_functions(file);
  for (auto each = functions.begin(); each != functions.end(); ++each) {
    if (!each->is_assembly) {
      if (with_compiled) extents.push_back(each->extent);
      continue;
    }
    // A routine that is private to its file is among the assembly of its package.
    const auto next = std::find_if(each, functions.end(), is_assembly_of_a_package);
    const auto last =
        std::find_if(std::make_reverse_iterator(each + 1), functions.rend(), is_assembly_of_a_package);
    const bool is_of_library = next != functions.end() && is_of_go_library(*next) &&
                               (last == functions.rend() || is_of_go_library(*last));
    if (is_of_library) extents.push_back(each->extent);
  }
  return extents;
}

std::string go_release(const File& file) {
  const auto info = build_info(file);
  const auto version = info.empty() ? "" : version_in(file, info);
  const auto start = version.find("go1.");
  if (start == std::string_view::npos) return {};
  const auto rest = version.substr(start + 2);
  return std::string(rest.substr(0, rest.find_first_not_of("0123456789", 2)));
}

std::string_view go_build_setting(const File& file, const std::string& name) {
  const auto info = build_info(file);
  const auto start = "\nbuild\t" + name + "=";
  const auto at = info.find(start);
  if (at == std::string_view::npos) return {};
  const auto rest = info.substr(at + start.size());
  return rest.substr(0, rest.find('\n'));
}

}  // namespace rootsmith::elf
