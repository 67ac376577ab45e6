#pragma once

#include "oci/registry.hpp"

namespace rootsmith::oci {

// A document about an image, such as its SBOM.
struct Attachment {
  // The document's own media type, and then artifact types to try on a registry that allows only some.
  Strings media_types;
  // May be empty.
  std::string file_name;
  std::string bytes;
  Json annotations = Json::object();
};

// Attaches documents to one manifest or index.
class Referrers {
 public:
  Referrers(Json subject, Registry& registry) : subject_(std::move(subject)), registry_(registry) {}

  Digest subject() const { return described_blob(subject_).digest; }
  void attach(const Attachment& attachment);
  // Writes the tag where clients look if the registry has no referrers API. Call it once, as tags may be
  // immutable.
  void list() const;

 private:
  Json subject_;
  Registry& registry_;
  Json unlisted_ = Json::array();
};

}  // namespace rootsmith::oci
