#include "oci/descriptor.hpp"

#include "base/error.hpp"

namespace rootsmith::oci {

Json Platform::json() const {
  Json json{{"architecture", architecture}, {"os", "linux"}};
  if (!variant.empty()) json["variant"] = variant;
  return json;
}

Digest parse_digest(const std::string& text) {
  if (!text.starts_with("sha256:")) throw Error("'" + text + "' is not a SHA-256 digest");
  return Digest::from_hex(text.substr(text.find(':') + 1));
}

Json descriptor(const std::string& media_type, const tree::Blob& blob) {
  return {{"mediaType", media_type}, {"digest", digest_text(blob.digest)}, {"size", blob.size}};
}

tree::Blob described_blob(const Json& descriptor) {
  return {parse_digest(descriptor.at("digest")), descriptor.at("size")};
}

Json make_manifest(const Json& config, const Json& layers) {
  return {{"schemaVersion", 2}, {"mediaType", manifest_type}, {"config", config}, {"layers", layers}};
}

Json make_index(const Json& manifests) {
  return {{"schemaVersion", 2}, {"mediaType", index_type}, {"manifests", manifests}};
}

}  // namespace rootsmith::oci
