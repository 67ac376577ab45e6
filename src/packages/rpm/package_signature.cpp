#include "packages/rpm/package_signature.hpp"

#include <array>
#include <optional>

#include "base/digest.hpp"
#include "base/error.hpp"

namespace rootsmith::packages::rpm {
namespace {

constexpr std::size_t lead_size = 96;
constexpr std::size_t index_entry_size = 16;
constexpr std::array<std::uint32_t, 2> whole_signature_tags{1002, 1005};
constexpr std::array<std::uint32_t, 2> header_signature_tags{268, 267};
constexpr std::uint32_t payload_digest_tag = 5092;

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

// An RPM file has two: that of the signatures, then the package's own.
class TagTable {
 public:
  TagTable(std::string_view file, std::uint64_t offset) {
    if (big_endian_at(file, offset) != 0x8eade801) throw Error("it is not an RPM file");
    index_ = slice(file, offset + 16, big_endian_at(file, offset + 8) * index_entry_size);
    values_ = slice(file, offset + 16 + index_.size(), big_endian_at(file, offset + 12));
  }

  std::uint64_t size() const { return 16 + index_.size() + values_.size(); }

  // With no `size`, the tag's count is taken as its number of bytes.
  std::optional<std::string_view> find(std::uint32_t tag, std::optional<std::uint64_t> size = {}) const {
    for (std::size_t at = 0; at < index_.size(); at += index_entry_size) {
      if (big_endian_at(index_, at) != tag) continue;
      return slice(values_, big_endian_at(index_, at + 8), size.value_or(big_endian_at(index_, at + 12)));
    }
    return std::nullopt;
  }

 private:
  std::string_view index_;
  std::string_view values_;
};

}  // namespace

void verify_package(std::string_view bytes, const SignatureCheck& check) {
  const TagTable signatures(bytes, lead_size);
  const auto header_start = lead_size + (signatures.size() + 7) / 8 * 8;
  const TagTable header(bytes, header_start);
  for (const auto tag : whole_signature_tags) {
    if (const auto signature = signatures.find(tag)) return check(bytes.substr(header_start), *signature);
  }
  // Newer packages sign the header alone, which holds the payload's digest.
  for (const auto tag : header_signature_tags) {
    const auto signature = signatures.find(tag);
    if (!signature) continue;
    check(bytes.substr(header_start, header.size()), *signature);
    if (header.find(payload_digest_tag, 64) == sha256(bytes.substr(header_start + header.size())).hex())
      return;
    throw Error("its payload is not the one that was signed");
  }
  throw Error("it is not signed either", "To take the repository unsigned, give it 'trusted: true'.");
}

}  // namespace rootsmith::packages::rpm
