#include "builtins/shipped_code.hpp"

#include "archive/reader.hpp"
#include "audit/inputs/input.hpp"
#include "elf/file.hpp"
#include "tree/path.hpp"

namespace rootsmith::builtins {
namespace {

// recipes/libraries/library/linkage.sh writes this text before a library's name.
constexpr std::string_view mark = "rootsmith-headers:";
// A .deb in a zip file has its programs four levels down.
constexpr int deepest_nesting = 6;
constexpr std::size_t tar_magic_end = 262;

bool may_hold_code(std::string_view start) {
  constexpr std::array<std::string_view, 8> magics{"\177ELF",  "!<arch>\n",       "PK\3\4",
                                                   "\x1f\x8b", "\3757zXZ",        "\x28\xb5\x2f\xfd",
                                                   "BZh",      "\xed\xab\xee\xdb"};
  return start.substr(0, tar_magic_end).ends_with("ustar") ||
         std::ranges::any_of(magics, [&](auto magic) { return start.starts_with(magic); });
}

// Returns nothing for a file that cannot hold code, so such a file need not fit in memory.
std::string bytes_if_code(const Producer& producer) {
  std::string bytes;
  producer([&](std::string_view more) {
    if (bytes.size() < tar_magic_end || may_hold_code(bytes)) bytes += more;
  });
  return may_hold_code(bytes) ? bytes : "";
}

// A compressed tarball is a stream with an archive in it, and a compressed program one with a program.
archives::Reader::Format packing_of(std::string_view bytes) {
  const bool is_archive = bytes.starts_with("PK") || bytes.starts_with("!<arch>") ||
                          bytes.substr(0, tar_magic_end).ends_with("ustar") || bytes.starts_with("\xed\xab");
  return is_archive ? archives::Reader::Format::archive : archives::Reader::Format::compressed_stream;
}

std::set<std::string> marks_in(std::string_view bytes) {
  std::set<std::string> names;
  for (auto at = bytes.find(mark); at != bytes.npos; at = bytes.find(mark, at + 1)) {
    const auto rest = bytes.substr(at + mark.size());
    names.emplace(rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-")));
  }
  return names;
}

void add_binaries_if_sound(const std::string& name, std::string_view bytes, int depth,
                           std::vector<Binary>& found);

void add_binaries(const std::string& name, std::string_view bytes, int depth, std::vector<Binary>& found) {
  const auto format = format_of(bytes);
  if (format == Format::elf || format == Format::archive) {
    auto& binary =
        found.emplace_back(Binary{.name = name, .digest = sha256(bytes), .marks = marks_in(bytes)});
    if (format == Format::archive) return;
    const auto file = elf::read(bytes, elf::Detail::sections);
    binary.is_linked = !file.is_object() && !file.debug_only;
    const auto text = std::ranges::find(file.sections, ".text", &elf::Section::name);
    if (binary.is_linked && text != file.sections.end()) binary.code = sha256(text->bytes).hex();
  } else if (!bytes.empty() && depth < deepest_nesting) {
    auto reader = archives::Reader::from_memory(bytes, name, packing_of(bytes));
    while (const auto member = reader.next()) {
      const auto inner = bytes_if_code([&](const Sink& sink) { reader.read(sink); });
      add_binaries_if_sound(tree::name_of(member->path), inner, depth + 1, found);
    }
  }
}

// Errors are ignored: reporting a damaged file is the audit's job, and a compressed file need not be an
// archive.
void add_binaries_if_sound(const std::string& name, std::string_view bytes, int depth,
                           std::vector<Binary>& found) {
  try {
    add_binaries(name, bytes, depth, found);
  } catch (const Error&) {
    return;
  }
}

}  // namespace

std::vector<Binary> binaries_in(const std::string& name, const tree::Blob& file,
                                const tree::Contents& contents) {
  std::vector<Binary> found;
  if (may_hold_code(contents.start_of(file.digest)))
    add_binaries_if_sound(name, contents.read_text(file.digest), 0, found);
  return found;
}

}  // namespace rootsmith::builtins
