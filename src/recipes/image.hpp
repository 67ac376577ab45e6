#pragma once

#include "oci/image.hpp"
#include "recipes/toolchain.hpp"

namespace rootsmith::recipes {

struct Image {
  // As the spec has it; see over_base_config.
  oci::Config config;
  // What a container of it sees.
  StepPtr root;
  // The OCI layout.
  StepPtr layout;
  // The blobs of the image that it starts from, or null.
  StepPtr base;
  // See llvm_sdk_offers_step. Null where it has no llvm_sdk.
  StepPtr llvm_offers;
};

Image image_steps(Inputs& inputs, const StepPtr& rootfs, const std::optional<Toolchain>& toolchain);

// With what it inherits from the result of Image::base, which is empty where there is none.
oci::Config over_base_config(const oci::Config& config, const tree::Tree& base,
                             const tree::Contents& contents);

}  // namespace rootsmith::recipes
