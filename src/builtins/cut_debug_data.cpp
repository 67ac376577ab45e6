#include "builtins/cut_debug_data.hpp"

#include <elf.h>

#include <algorithm>
#include <cstring>

#include "builtins/functions.hpp"

namespace rootsmith::builtins {
namespace {

constexpr std::uint64_t page = 4096;
// Cutting less than this is not worth a copy of the file.
constexpr std::uint64_t least_to_cut = 16 * page;

// Calls `use` on the part of each piece of a stream that lies in [start, end).
class Window {
 public:
  Window(std::uint64_t start, std::uint64_t end) : start_(start), end_(end) {}

  void pass(std::uint64_t at, std::string_view piece, const Sink& use) const {
    const auto first = std::max(at, start_);
    const auto last = std::min(at + piece.size(), end_);
    if (first < last) use(piece.substr(first - at, last - first));
  }

 private:
  std::uint64_t start_;
  std::uint64_t end_;
};

template <typename Record>
std::vector<Record> records_in(const std::string& bytes) {
  std::vector<Record> records(bytes.size() / sizeof(Record));
  std::memcpy(records.data(), bytes.data(), records.size() * sizeof(Record));
  return records;
}

template <typename Record>
std::string_view bytes_of(const std::vector<Record>& records) {
  return {reinterpret_cast<const char*>(records.data()), records.size() * sizeof(Record)};
}

// A compiler may be hundreds of megabytes, so only its tables are held in memory.
struct ElfTables {
  std::vector<Elf64_Ehdr> header;
  std::vector<Elf64_Phdr> segments;
  std::vector<Elf64_Shdr> sections;
};

std::optional<ElfTables> read_tables(const tree::Blob& file, const tree::Contents& contents) {
  std::string header, segments, sections;
  Elf64_Ehdr head{};
  std::uint64_t at = 0;
  contents.read(file.digest, [&](std::string_view piece) {
    Window(0, sizeof head).pass(at, piece, [&](auto part) { header += part; });
    if (header.size() == sizeof head && header.starts_with(ELFMAG)) head = records_in<Elf64_Ehdr>(header)[0];
    Window(head.e_phoff, head.e_phoff + head.e_phnum * sizeof(Elf64_Phdr)).pass(at, piece, [&](auto part) {
      segments += part;
    });
    Window(head.e_shoff, head.e_shoff + head.e_shnum * sizeof(Elf64_Shdr)).pass(at, piece, [&](auto part) {
      sections += part;
    });
    at += piece.size();
  });
  if (head.e_ident[EI_CLASS] != ELFCLASS64 || head.e_machine != EM_X86_64 || head.e_type == ET_REL)
    return std::nullopt;
  ElfTables tables{{head}, records_in<Elf64_Phdr>(segments), records_in<Elf64_Shdr>(sections)};
  return tables.segments.size() == head.e_phnum && tables.sections.size() == head.e_shnum
             ? std::optional(tables)
             : std::nullopt;
}

// Any SHT_PROGBITS section that is not loaded counts as debug data.
bool is_debug_data(const Elf64_Shdr& section) {
  return section.sh_type == SHT_PROGBITS && (section.sh_flags & SHF_ALLOC) == 0;
}

// The range of the file that holds the debug data. Its length is rounded down to whole pages, so that what
// follows stays aligned. Empty if anything else lies in that range.
std::pair<std::uint64_t, std::uint64_t> span_to_cut(const ElfTables& tables) {
  std::uint64_t start = ~std::uint64_t{0}, end = 0;
  for (const auto& section : tables.sections) {
    if (!is_debug_data(section)) continue;
    start = std::min(start, section.sh_offset);
    end = std::max(end, section.sh_offset + section.sh_size);
  }
  if (end < start || end - start < least_to_cut) return {};
  end -= (end - start) % page;
  const auto overlaps = [&](std::uint64_t offset, std::uint64_t size) {
    return size > 0 && offset < end && offset + size > start;
  };
  const auto& head = tables.header[0];
  // An older kernel finds the program headers in memory by their place in the file, so they must not move.
  bool blocked = head.e_phoff + bytes_of(tables.segments).size() > start ||
                 overlaps(head.e_shoff, bytes_of(tables.sections).size());
  for (const auto& segment : tables.segments) blocked |= overlaps(segment.p_offset, segment.p_filesz);
  for (const auto& section : tables.sections)
    blocked |= !is_debug_data(section) && section.sh_type != SHT_NOBITS &&
               overlaps(section.sh_offset, section.sh_size);
  return blocked ? std::pair<std::uint64_t, std::uint64_t>() : std::pair(start, end);
}

tree::Blob cut_out_of(const tree::Blob& file, tree::Contents& contents) {
  auto tables = read_tables(file, contents);
  const auto span = tables ? span_to_cut(*tables) : std::pair<std::uint64_t, std::uint64_t>();
  if (span.second == 0) return file;
  auto& head = tables->header[0];
  // What to write in place of each span of the file.
  const std::map<std::uint64_t, std::pair<std::uint64_t, std::string_view>> changes{
      {0, {sizeof head, bytes_of(tables->header)}},
      {head.e_phoff, {head.e_phoff + bytes_of(tables->segments).size(), bytes_of(tables->segments)}},
      {head.e_shoff, {head.e_shoff + bytes_of(tables->sections).size(), bytes_of(tables->sections)}},
      {span.first, {span.second, ""}}};
  const auto shift = [&](auto& offset) { offset -= offset >= span.second ? span.second - span.first : 0; };
  shift(head.e_shoff);
  for (auto& segment : tables->segments) shift(segment.p_offset);
  for (auto& section : tables->sections) {
    // An empty entry takes its place, so that the other sections keep their numbers.
    if (is_debug_data(section)) section = {};
    shift(section.sh_offset);
  }
  return contents.add([&](const Sink& sink) {
    std::uint64_t at = 0;
    contents.read(file.digest, [&](std::string_view piece) {
      std::uint64_t kept_from = 0;
      for (const auto& [start, change] : changes) {
        Window(kept_from, start).pass(at, piece, sink);
        if (start >= at && start < at + piece.size()) sink(change.second);
        kept_from = change.first;
      }
      Window(kept_from, file.size).pass(at, piece, sink);
      at += piece.size();
    });
  });
}

}  // namespace

tree::Tree without_debug_data(const tree::Tree& files, tree::Contents& contents) {
  auto result = files;
  for (auto [path, entry] : files.entries()) {
    const bool may_be_program = (entry.mode & 0100) != 0 || path.find(".so") != path.npos;
    if (entry.kind != tree::Kind::file || !may_be_program || entry.content.size < least_to_cut) continue;
    entry.content = cut_out_of(entry.content, contents);
    result.put(path, entry);
  }
  return result;
}

tree::Tree cut_debug_data(Context& context) {
  return without_debug_data(context.take("files"), context.contents);
}

}  // namespace rootsmith::builtins
