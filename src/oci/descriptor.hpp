#pragma once

#include "base/json.hpp"
#include "tree/contents.hpp"

// The parts that all of OCI's documents share.
namespace rootsmith::oci {

inline constexpr auto index_type = "application/vnd.oci.image.index.v1+json";
inline constexpr auto manifest_type = "application/vnd.oci.image.manifest.v1+json";
inline constexpr auto config_type = "application/vnd.oci.image.config.v1+json";
// The media type of an empty configuration, "{}".
inline constexpr auto empty_type = "application/vnd.oci.empty.v1+json";

struct Platform {
  std::string architecture;
  std::string variant;

  // "linux/arm/v7"
  std::string text() const { return "linux/" + architecture + (variant.empty() ? "" : "/" + variant); }
  Json json() const;
};

inline std::string digest_text(const Digest& digest) { return "sha256:" + digest.hex(); }
inline std::string referrers_tag(const Digest& subject) { return "sha256-" + subject.hex(); }
// From "sha256:HEX". Throws for another algorithm.
Digest parse_digest(const std::string& text);

inline tree::Blob blob_of(std::string_view bytes) { return {sha256(bytes), bytes.size()}; }
Json descriptor(const std::string& media_type, const tree::Blob& blob);
tree::Blob described_blob(const Json& descriptor);

Json make_manifest(const Json& config, const Json& layers);
Json make_index(const Json& manifests);

}  // namespace rootsmith::oci
