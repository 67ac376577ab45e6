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

// The descriptor of its image, with the platform. Throws unless the layout has all of that image.
Json published_image(const tree::Tree& layout, const tree::Contents& contents);

// Gives one image, or an index of several, the tags once all else is there. Returns its digest.
Digest publish(const std::vector<Publication>& images, const Strings& tags, const std::optional<Key>& signer,
               Registry& registry, const store::Store& store);

}  // namespace rootsmith::oci
