#pragma once

#include "packages/resolving.hpp"

namespace rootsmith::packages {

// Checks OpenPGP signatures with gpgv, against the keys that a spec gives for one repository.
// One good signature is enough. Expired keys and SHA-1 count only for an archived repository.
class Verifier {
 public:
  // Fetches the keys that are not at hand.
  Verifier(const spec::Repository& repository, Context& context);

  // The text that the signature covers, and nothing around it.
  std::string verify_inline(std::string_view message) const;
  void verify_detached(std::string_view data, std::string_view signature) const;

 private:
  struct Keyring {
    fs::path file;
    // Empty where any of its keys will do.
    std::string fingerprint;
  };

  void add_keyring(std::string_view keys, const std::string& fingerprint);
  std::string verify(std::string_view input, const Strings& arguments) const;

  bool archived_;
  TempDir folder_;
  std::vector<Keyring> keyrings_;
};

}  // namespace rootsmith::packages
