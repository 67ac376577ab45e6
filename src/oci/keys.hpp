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
  // Also reads cosign's own key format. COSIGN_PASSWORD has the password of an encrypted key.
  static Key read_private(const std::string& place);

  // Signs with SHA-256, which cosign expects of any key unless it is told otherwise.
  std::string sign(std::string_view message) const;
  // Returns sign()'s signature, and for P-384 and P-521 also one with the curve's own hash, which Sigstore
  // prescribes.
  Strings sign_each_way(std::string_view message) const;
  // Accepts any signature of sign_each_way, and also Ed25519ph, with which cosign 3 signs.
  bool has_signed(std::string_view message, const std::string& signature) const;
  // The public key, in DER.
  std::string public_part() const;

 private:
  explicit Key(evp_pkey_st* key);

  std::shared_ptr<evp_pkey_st> key_;
};

}  // namespace rootsmith::oci
