#include "base/digest.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <charconv>

#include "base/error.hpp"
#include "base/files.hpp"

namespace rootsmith {

std::optional<Digest> Digest::parse(std::string_view hex) {
  Digest digest;
  if (hex.size() != 2 * digest.bytes.size()) return std::nullopt;
  const char* next = hex.data();
  for (auto& byte : digest.bytes) {
    if (std::from_chars(next, next + 2, byte, 16).ptr != next + 2) return std::nullopt;
    next += 2;
  }
  return digest;
}

Digest Digest::from_hex(std::string_view hex) {
  if (const auto digest = parse(hex)) return *digest;
  throw Error(fmt::format("'{}' is not a SHA-256", hex), "A SHA-256 is 64 hexadecimal digits.");
}

std::string Digest::hex() const {
  static constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  text.reserve(2 * bytes.size());
  for (const auto byte : bytes) {
    text += digits[byte >> 4];
    text += digits[byte & 15];
  }
  return text;
}

Hasher::Hasher()
    : context_(EVP_MD_CTX_new(), [](void* context) { EVP_MD_CTX_free(static_cast<EVP_MD_CTX*>(context)); }) {
  static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  if (EVP_DigestInit_ex(static_cast<EVP_MD_CTX*>(context_.get()), algorithm, nullptr) != 1) {
    throw Error("OpenSSL offers no SHA-256");
  }
}

void Hasher::update(std::string_view bytes) {
  EVP_DigestUpdate(static_cast<EVP_MD_CTX*>(context_.get()), bytes.data(), bytes.size());
  size_ += bytes.size();
}

void Hasher::field(std::string_view tag, std::string_view value) {
  update(fmt::format("{} {}\n", tag, value.size()));
  update(value);
}

Digest Hasher::finish() {
  Digest digest;
  EVP_DigestFinal_ex(static_cast<EVP_MD_CTX*>(context_.get()), digest.bytes.data(), nullptr);
  return digest;
}

Digest sha256(std::string_view bytes) {
  Hasher hasher;
  hasher.update(bytes);
  return hasher.finish();
}

Digest sha256_file(const std::filesystem::path& path) {
  Hasher hasher;
  stream_file(path, [&](std::string_view piece) { hasher.update(piece); });
  return hasher.finish();
}

}  // namespace rootsmith
