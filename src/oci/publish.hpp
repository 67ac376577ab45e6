#pragma once

#include "oci/registry.hpp"
#include "store/store.hpp"

namespace rootsmith::oci {

// A document about an image, such as its SBOM.
struct Attachment {
  std::string media_type;
  std::string file_name;
  std::string bytes;
};

struct Publication {
  // As write_layout makes it.
  tree::Tree layout;
  std::vector<Attachment> attachments;
};

// Tags one image, or an index of several, once all else is there. Returns its digest.
Digest publish(const std::vector<Publication>& images, Registry& registry, const store::Store& store);

}  // namespace rootsmith::oci
