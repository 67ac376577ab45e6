#include "oci/reference.hpp"

#include "base/pattern.hpp"

namespace rootsmith::oci {

Reference Reference::parse(const std::string& text, bool plain_http) {
  static const Pattern grammar(
      "^(https?://)?([A-Za-z0-9.-]+|\\[[0-9a-f:]+\\])(:[0-9]+)?/([a-z0-9]+((\\.|_|__|-+|/)[a-z0-9]+)*)"
      "(:([A-Za-z0-9_][A-Za-z0-9._-]{0,127}))?(@(sha256:[0-9a-f]{64}))?$");
  const auto parts = grammar.groups(text);
  // There is no default registry, so that an incomplete name cannot send an image to the wrong place.
  if (parts.empty() ||
      (parts[2] != "localhost" && (parts[2] + parts[3]).find_first_of(".:") == std::string::npos)) {
    // What comes before an '@' may be a password.
    throw UsageError("'" + text.substr(text.find('@') + 1) + "' is not an image reference",
                     "Write HOST/NAME[:TAG] with NAME in lower case, no '+' in TAG and no password, such as "
                     "registry.example.com/team/tools:1 or docker.io/library/debian:12.");
  }
  Reference reference{parts[2] + parts[3], parts[4], parts[8], parts[10],
                      plain_http || parts[1] == "http://"};
  if (reference.host == "docker.io" && reference.name.find('/') == std::string::npos)
    reference.name.insert(0, "library/");
  return reference;
}

std::string Reference::url() const {
  return (plain_http ? "http://" : "https://") + (host == "docker.io" ? "registry-1.docker.io" : host) +
         "/v2/" + name;
}

}  // namespace rootsmith::oci
