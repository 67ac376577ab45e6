#pragma once

#include <cstdint>
#include <string_view>

#include "base/error.hpp"

namespace rootsmith {

[[noreturn]] inline void throw_damaged(const std::string& cause) {
  throw Error("it is truncated or damaged: " + cause);
}

// Reads fields in turn. Throws rather than pass the end.
class Cursor {
 public:
  Cursor(std::string_view bytes, bool big_endian) : rest_(bytes), big_endian_(big_endian) {}

  bool done() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }

  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) throw_damaged("a record runs past the end of its table");
    const auto taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  Cursor part(std::uint64_t size) { return {take(size), big_endian_}; }

  std::uint64_t number(unsigned size) {
    const auto bytes = take(size);
    std::uint64_t value = 0;
    for (unsigned i = 0; i < size; ++i) {
      value = value << 8 | static_cast<std::uint8_t>(bytes[big_endian_ ? i : size - 1 - i]);
    }
    return value;
  }

  std::uint64_t uleb128() {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
      const auto byte = number(1);
      if (shift < 64) value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  std::string_view text() {
    const auto taken = take(rest_.find('\0'));
    take(1);
    return taken;
  }

 private:
  std::string_view rest_;
  bool big_endian_;
};

// The low `bits` of a value as a signed number, in two's complement, ready to add to an address.
constexpr std::uint64_t sign_extend(std::uint64_t value, unsigned bits) {
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(value << (64 - bits)) >> (64 - bits));
}

}  // namespace rootsmith
