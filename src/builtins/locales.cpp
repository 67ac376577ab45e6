#include "builtins/locales.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "elf/bytes.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {
namespace {

constexpr auto locale_folder = "usr/lib/locale";
constexpr std::uint32_t archive_magic = 0xde020109;
// An archive's tables come first, and take far less than this.
constexpr std::uint64_t size_of_tables = 4 << 20;
// In the order of a locale's record. The gap is LC_ALL.
constexpr std::array category_files{"LC_CTYPE",
                                    "LC_NUMERIC",
                                    "LC_TIME",
                                    "LC_COLLATE",
                                    "LC_MONETARY",
                                    "LC_MESSAGES/SYS_LC_MESSAGES",
                                    "",
                                    "LC_PAPER",
                                    "LC_NAME",
                                    "LC_ADDRESS",
                                    "LC_TELEPHONE",
                                    "LC_MEASUREMENT",
                                    "LC_IDENTIFICATION"};

struct Excerpt {
  std::string path;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::string bytes;
};

// An archive may have 200 MB, so it is never held whole.
std::vector<Excerpt> read_excerpts(std::vector<Excerpt> excerpts, const tree::Blob& file,
                                   const tree::Contents& contents) {
  std::uint64_t at = 0;
  contents.read(file.digest, [&](std::string_view chunk) {
    for (auto& excerpt : excerpts) {
      const auto first = std::max(at, excerpt.offset);
      const auto end = std::min(at + chunk.size(), excerpt.offset + excerpt.size);
      if (first < end) excerpt.bytes += chunk.substr(first - at, end - first);
    }
    at += chunk.size();
  });
  return excerpts;
}

// The header's third and fifth words give the table of names. Each entry has a hash, and the places of a
// name and of its record. A record has a count, then an offset and a size for each category.
std::vector<Excerpt> places_of_locales(const std::string& tables, const Strings& names) {
  const bool big_endian = tables.starts_with('\xde');
  const auto word = [&](std::uint64_t start, std::uint64_t index) {
    if (start + 4 * index + 4 > tables.size()) throw Error("its tables are cut short");
    return Cursor(std::string_view(tables).substr(start + 4 * index), big_endian).number(4);
  };
  std::vector<Excerpt> places;
  if (tables.size() < 4 || word(0, 0) != archive_magic) return places;
  for (std::uint64_t entry = 0; entry < word(0, 4); ++entry) {
    const auto record = word(word(0, 2), 3 * entry + 2);
    const std::string name =
        tables.c_str() + std::min<std::uint64_t>(word(word(0, 2), 3 * entry + 1), tables.size());
    if (record == 0 || std::ranges::count(names, name) == 0) continue;
    for (std::size_t category = 0; category < category_files.size(); ++category) {
      if (const std::string file = category_files.at(category); !file.empty())
        places.push_back(
            {tree::join_path(name, file), word(record, 1 + 2 * category), word(record, 2 + 2 * category)});
    }
  }
  return places;
}

}  // namespace

void add_locales(tree::Tree& sysroot, const tree::Tree& system, const Strings& names,
                 tree::Contents& contents) {
  const auto folder = system.resolve(locale_folder).value_or(locale_folder);
  const auto offered = system.subtree(folder);
  auto locales = offered.filter([&](const std::string& path, const tree::Entry&) {
    return std::ranges::count(names, path.substr(0, path.find('/'))) > 0;
  });
  for (const auto* name : {"locale-archive", "locale-archive.tmpl"}) {
    const auto* archive = offered.find(name);
    if (archive == nullptr || archive->kind != tree::Kind::file) continue;
    const auto tables = read_excerpts({{.size = size_of_tables}}, archive->content, contents)[0].bytes;
    const auto places =
        with_context(tree::join_path(folder, name), [&] { return places_of_locales(tables, names); });
    for (const auto& file : read_excerpts(places, archive->content, contents))
      locales.put(file.path, tree::Entry::file(contents.add_text(file.bytes)));
  }
  if (!locales.empty()) sysroot.overlay(locales, folder);
}

}  // namespace rootsmith::builtins
