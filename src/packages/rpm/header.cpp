#include "packages/rpm/header.hpp"

#include <fstream>

#include "base/error.hpp"

namespace rootsmith::packages::rpm {
namespace {

constexpr std::uint32_t header_magic = 0x8eade801;
constexpr std::size_t lead_size = 96;
constexpr std::size_t index_entry_size = 16;

std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset)
    throw Error("it is cut short, or not an RPM file");
  return bytes.substr(offset, size);
}

std::uint64_t big_endian_at(std::string_view bytes, std::uint64_t offset, unsigned width = 4) {
  std::uint64_t number = 0;
  for (const unsigned char byte : slice(bytes, offset, width)) number = number << 8 | byte;
  return number;
}

}  // namespace

Header::Header(std::string_view file, std::uint64_t offset) {
  if (big_endian_at(file, offset) != header_magic) throw Error("it is not an RPM file");
  index_ = slice(file, offset + 16, big_endian_at(file, offset + 8) * index_entry_size);
  values_ = slice(file, offset + 16 + index_.size(), big_endian_at(file, offset + 12));
  bytes_ = file.substr(offset, 16 + index_.size() + values_.size());
}

Header Header::of_signatures(std::string_view file) { return {file, lead_size}; }

Header Header::of_package(std::string_view file) {
  return {file, lead_size + (of_signatures(file).bytes_.size() + 7) / 8 * 8};
}

std::optional<std::pair<std::uint64_t, std::uint64_t>> Header::place_of(std::uint32_t tag) const {
  for (std::size_t at = 0; at < index_.size(); at += index_entry_size) {
    if (big_endian_at(index_, at) == tag)
      return std::pair(big_endian_at(index_, at + 8), big_endian_at(index_, at + 12));
  }
  return std::nullopt;
}

std::optional<std::string_view> Header::find(std::uint32_t tag, std::optional<std::uint64_t> size) const {
  const auto place = place_of(tag);
  return place ? std::optional(slice(values_, place->first, size.value_or(place->second))) : std::nullopt;
}

Strings Header::texts(std::uint32_t tag) const {
  Strings found;
  for (auto [at, left] = place_of(tag).value_or(std::pair(0, 0)); left > 0; --left)
    at += found.emplace_back(slice(values_, at, values_.find('\0', at) - at)).size() + 1;
  return found;
}

std::vector<std::uint64_t> Header::numbers(std::uint32_t tag, unsigned width) const {
  std::vector<std::uint64_t> found;
  for (auto [at, left] = place_of(tag).value_or(std::pair(0, 0)); left > 0; --left, at += width)
    found.push_back(big_endian_at(values_, at, width));
  return found;
}

std::string read_headers(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw_system_error(file.string());
  const auto file_size = fs::file_size(file);
  std::string bytes;
  const auto read_to = [&](std::uint64_t end) {
    const auto start = bytes.size();
    bytes.resize(std::min<std::uint64_t>(end, file_size));
    stream.read(bytes.data() + start, static_cast<std::streamsize>(bytes.size() - start));
  };
  // The payload may be larger than memory, so each header is read by its own sizes.
  const auto read_header_at = [&](std::uint64_t at) {
    read_to(at + 16);
    if (big_endian_at(bytes, at) != header_magic) throw Error("it is not an RPM file");
    read_to(at + 16 + big_endian_at(bytes, at + 8) * index_entry_size + big_endian_at(bytes, at + 12));
  };
  with_context(file.string(), [&] {
    read_header_at(lead_size);
    read_header_at((bytes.size() + 7) / 8 * 8);
    Header::of_package(bytes);
  });
  return bytes;
}

}  // namespace rootsmith::packages::rpm
