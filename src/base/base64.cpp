#include "base/base64.hpp"

#include <openssl/evp.h>

#include "base/error.hpp"

namespace rootsmith {

std::string to_base64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                  reinterpret_cast<const unsigned char*>(bytes.data()), static_cast<int>(bytes.size()));
  return text;
}

std::string from_base64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  const int size =
      EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                      reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
  const int padding = int{text.ends_with('=')} + int{text.ends_with("==")};
  if (size < padding) throw Error("the text is not base64");
  bytes.resize(static_cast<std::size_t>(size - padding));
  return bytes;
}

}  // namespace rootsmith
