#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace rootsmith {

// A SHA-256.
struct Digest {
  std::array<unsigned char, 32> bytes{};

  // From 64 hex digits in either case.
  static std::optional<Digest> parse(std::string_view hex);
  // As parse, but throws.
  static Digest from_hex(std::string_view hex);
  std::string hex() const;

  bool operator==(const Digest&) const = default;
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the comparison's own 0 for a pointer.
  auto operator<=>(const Digest&) const = default;
};

class Hasher {
 public:
  Hasher();
  void update(std::string_view bytes);
  // Adds a tagged, length-prefixed value, so that no two lists of fields hash alike.
  void field(std::string_view tag, std::string_view value);
  std::uint64_t size() const { return size_; }
  Digest finish();

 private:
  std::unique_ptr<void, void (*)(void*)> context_;
  std::uint64_t size_ = 0;
};

Digest sha256(std::string_view bytes);
Digest sha256_file(const std::filesystem::path& path);

}  // namespace rootsmith
