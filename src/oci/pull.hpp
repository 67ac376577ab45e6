#pragma once

#include "oci/registry.hpp"

namespace rootsmith::oci {

struct PinnedImage {
  Download manifest;
  Download config;
  // Lowest first.
  std::vector<Download> layers;
  // The digest of what the reference itself names: this image, or an index that has it.
  Digest named;
};

// The image that the registry's reference names for this platform.
PinnedImage pin_image(Registry& registry, const Platform& platform);

// Throws unless an image with this configuration is for the platform.
void check_platform(const Json& config, const Platform& platform);

}  // namespace rootsmith::oci
