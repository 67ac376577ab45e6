#pragma once

#include <memory>

#include "base/files.hpp"
#include "base/text.hpp"

struct evp_pkey_st;

namespace rootsmith::oci {

// An ECDSA, Ed25519 or RSA key, used as cosign uses it. Signatures are in base64.
class Key {
 public:
  // Each reads a PEM file, or the variable that "env://NAME" names. They throw UsageError.
  static Key read_public(const std::string& place);
  // Also one of cosign's. COSIGN_PASSWORD has the password of an encrypted key.
  static Key read_private(const std::string& place);

  // With SHA-256, which cosign checks any key's signature by unless it is told otherwise.
  std::string sign(std::string_view message) const;
  // That signature, and for P-384 and P-521 one with the curve's own hash, which Sigstore prescribes.
  Strings sign_each_way(std::string_view message) const;
  // In any of those ways, or with Ed25519ph, as cosign 3 signs.
  bool has_signed(std::string_view message, const std::string& signature) const;
  // In DER.
  std::string public_part() const;

 private:
  explicit Key(evp_pkey_st* key);

  std::shared_ptr<evp_pkey_st> key_;
};

}  // namespace rootsmith::oci
