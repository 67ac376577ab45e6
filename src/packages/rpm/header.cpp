#include "packages/rpm/header.hpp"

#include "base/error.hpp"

namespace rootsmith::packages::rpm {
namespace {

constexpr std::size_t lead_size = 96;
constexpr std::size_t index_entry_size = 16;

std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset)
    throw Error("it is cut short, or not an RPM file");
  return bytes.substr(offset, size);
}

std::uint64_t big_endian_at(std::string_view bytes, std::uint64_t offset) {
  std::uint64_t number = 0;
  for (const unsigned char byte : slice(bytes, offset, 4)) number = number << 8 | byte;
  return number;
}

}  // namespace

Header::Header(std::string_view file, std::uint64_t offset) {
  if (big_endian_at(file, offset) != 0x8eade801) throw Error("it is not an RPM file");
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

std::vector<std::uint32_t> Header::numbers(std::uint32_t tag) const {
  std::vector<std::uint32_t> found;
  for (auto [at, left] = place_of(tag).value_or(std::pair(0, 0)); left > 0; --left, at += 4)
    found.push_back(big_endian_at(values_, at));
  return found;
}

std::string read_headers(const fs::path& file) {
  const auto whole = read_file(file);
  const auto header = with_context(file.string(), [&] { return Header::of_package(whole).bytes(); });
  return {whole.data(), header.data() + header.size()};
}

}  // namespace rootsmith::packages::rpm
