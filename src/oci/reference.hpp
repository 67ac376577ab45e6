#pragma once

#include <string>

namespace rootsmith::oci {

// [http://]HOST[:PORT]/NAME[:TAG][@sha256:HEX]
struct Reference {
  // Throws UsageError.
  static Reference parse(const std::string& text, bool plain_http = false);

  std::string host;
  std::string name;
  // Each is empty where it was not given.
  std::string tag;
  std::string digest;
  bool plain_http = false;

  // The digest, else the tag, else "latest".
  std::string version() const { return !digest.empty() ? digest : tag.empty() ? "latest" : tag; }
  std::string repository() const { return host + "/" + name; }
  // https://HOST/v2/NAME
  std::string url() const;
};

}  // namespace rootsmith::oci
