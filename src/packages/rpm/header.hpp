#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/text.hpp"

namespace rootsmith::packages::rpm {

inline constexpr std::string_view magic = "\xed\xab\xee\xdb";

// A table of tags. It points into the bytes that it was made from. All of it throws Error for damage.
class Header {
 public:
  // An RPM file has two: that of the signatures, then the package's own.
  static Header of_signatures(std::string_view file);
  static Header of_package(std::string_view file);

  std::string_view bytes() const { return bytes_; }
  // With no `size`, the tag's count is taken as its number of bytes.
  std::optional<std::string_view> find(std::uint32_t tag, std::optional<std::uint64_t> size = {}) const;
  // Of a tag that is one text, or a list. Empty if it is absent.
  Strings texts(std::uint32_t tag) const;
  // `width` is the size of each in bytes.
  std::vector<std::uint64_t> numbers(std::uint32_t tag, unsigned width = 4) const;

 private:
  Header(std::string_view file, std::uint64_t offset);
  // Its offset among the values, and its count.
  std::optional<std::pair<std::uint64_t, std::uint64_t>> place_of(std::uint32_t tag) const;

  std::string_view bytes_;
  std::string_view index_;
  std::string_view values_;
};

// The start of an RPM file, with both its headers.
std::string read_headers(const fs::path& file);

}  // namespace rootsmith::packages::rpm
