#pragma once

#include "oci/keys.hpp"
#include "oci/referrers.hpp"
#include "store/store.hpp"

namespace rootsmith::oci {

struct Publication {
  // As write_layout makes it.
  tree::Tree layout;
  std::vector<Attachment> attachments;
};

// Returns the descriptor of the layout's image, with its platform. Throws if any blob of the image is
// missing.
Json published_image(const tree::Tree& layout, const tree::Contents& contents);

// Pushes one image, or an index of several, and returns its digest. The tags are set last, when all else is
// there.
Digest publish(const std::vector<Publication>& images, const Strings& tags, const std::optional<Key>& signer,
               Registry& registry, const store::Store& store);

}  // namespace rootsmith::oci
