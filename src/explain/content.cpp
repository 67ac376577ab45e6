#include "explain/content.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "archive/reader.hpp"
#include "base/digest.hpp"
#include "base/pattern.hpp"
#include "elf/file.hpp"

namespace rootsmith::explain {
namespace {

using Pieces = std::map<std::string, std::string>;
using Runs = std::set<std::string_view>;

bool is_printable(char c) { return c >= ' ' && c <= '~'; }

std::string excerpt(std::string_view text) {
  std::string shown(text.substr(0, 100));
  std::ranges::replace_if(
      shown, [](char c) { return !is_printable(c); }, '?');
  return "\"" + shown + "\"";
}

Pieces elf_sections(std::string_view bytes) {
  Pieces sections;
  for (const auto& section : elf::read(bytes, elf::Detail::linking).sections) {
    sections[std::string(section.name)] += sha256(section.bytes).hex();
  }
  return sections;
}

Pieces archive_members(std::string_view bytes) {
  Pieces members;
  auto reader = archives::Reader::from_memory(bytes, "an archive");
  while (const auto member = reader.next()) members[member->path] += sha256(reader.read_all()).hex();
  return members;
}

std::string differing_pieces(const char* what, const Pieces& before, const Pieces& after,
                             const char* otherwise) {
  std::set<std::string> names;
  for (const auto& [one, other] : {std::pair(&before, &after), std::pair(&after, &before)}) {
    for (const auto& [name, digest] : *one) {
      if (!other->contains(name) || other->at(name) != digest) names.insert(name);
    }
  }
  if (names.empty()) return otherwise;
  constexpr std::size_t most = 12;
  Strings shown(names.begin(), names.end());
  shown.resize(std::min(most, shown.size()));
  return fmt::format("{}: {}{}", what, join(shown, ", "),
                     names.size() > most ? fmt::format(" and {} more", names.size() - most) : "");
}

std::string decompressed(std::string_view bytes) {
  auto reader = archives::Reader::from_memory(bytes, "a file", archives::Reader::Format::compressed_stream);
  return reader.next() ? reader.read_all() : "";
}

std::string first_difference(std::string_view before, std::string_view after) {
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  if (before.find('\0') != before.npos || after.find('\0') != after.npos) {
    return fmt::format("from byte {}; {} -> {} bytes", at, before.size(), after.size());
  }
  const auto start = before.substr(0, at).rfind('\n') + 1;
  const auto line = [&](std::string_view text) {
    return excerpt(text.substr(start, text.find('\n', start) - start));
  };
  return fmt::format("line {}: {} -> {}", std::ranges::count(before.substr(0, at), '\n') + 1, line(before),
                     line(after));
}

std::string where_content_differs(std::string_view before, std::string_view after) {
  const auto both = [&](std::string_view magic) {
    return before.starts_with(magic) && after.starts_with(magic);
  };
  try {
    if (both("\177ELF"))
      return differing_pieces("ELF sections", elf_sections(before), elf_sections(after),
                              "only the ELF headers differ");
    if (both("!<arch>\n") || both("PK\3\4")) {
      return differing_pieces("members", archive_members(before), archive_members(after),
                              "the members are the same; their times, owners or order differ");
    }
    if (both("\037\213") && decompressed(before) == decompressed(after)) {
      return before.substr(4, 4) != after.substr(4, 4) ? "the gzip header holds a time; use gzip -n"
                                                       : "only the compression differs";
    }
  } catch (const Error&) {
    // A damaged file can still be compared byte by byte.
  }
  return first_difference(before, after);
}

Runs printable_runs(std::string_view bytes) {
  constexpr std::ptrdiff_t shortest = 6;
  Runs runs;
  for (auto start = bytes.begin(); start != bytes.end();) {
    const auto end = std::find_if_not(start, bytes.end(), is_printable);
    if (end - start >= shortest) runs.emplace(start, end);
    start = std::find_if(end, bytes.end(), is_printable);
  }
  return runs;
}

// What the pattern's second group matches in the runs that only `own` has.
std::set<std::string> matches_only_in(const Runs& own, const Runs& other, const Pattern& pattern) {
  std::set<std::string> found;
  for (const auto run : own) {
    if (other.contains(run)) continue;
    std::string rest(run.substr(0, 4096));
    for (auto groups = pattern.groups(rest); !groups.empty(); groups = pattern.groups(rest)) {
      found.insert(groups[2]);
      rest.erase(0, rest.find(groups[0]) + groups[0].size());
    }
  }
  return found;
}

void add_embedded(Strings& details, const char* what, const Pattern& pattern, const Runs& before,
                  const Runs& after) {
  const auto old = matches_only_in(before, after, pattern);
  const auto now = matches_only_in(after, before, pattern);
  const auto gone = std::ranges::find_if(old, [&](const auto& text) { return !now.contains(text); });
  const auto come = std::ranges::find_if(now, [&](const auto& text) { return !old.contains(text); });
  if (gone != old.end() && come != now.end())
    details.push_back(fmt::format("an embedded {}: {} -> {}", what, excerpt(*gone), excerpt(*come)));
}

}  // namespace

Strings explain_content(std::string_view before, std::string_view after) {
  static const Pattern date(
      "(^|[^0-9])((19|20)[0-9]{2}-[01][0-9]-[0-3][0-9]([T "
      "][0-9:.]{5,})?|[0-2][0-9]:[0-5][0-9]:[0-6][0-9](\\.[0-9]+)?|"
      "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) [ 0-3]?[0-9],? "
      "(19|20)[0-9]{2}|1[5-9][0-9]{8}([0-9]{9})?)");
  static const Pattern path("(^|[ \"'=:(]|-[IL])((/[A-Za-z0-9_.+-]+){2,})");
  Strings details{where_content_differs(before, after)};
  const auto old = printable_runs(before);
  const auto now = printable_runs(after);
  add_embedded(details, "date", date, old, now);
  add_embedded(details, "path", path, old, now);
  return details;
}

}  // namespace rootsmith::explain
