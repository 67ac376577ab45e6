#pragma once

#include "oci/image.hpp"
#include "recipes/toolchain.hpp"

namespace rootsmith::recipes {

struct Image {
  oci::Config config;
  // What a container of it sees.
  StepPtr root;
  // The OCI layout.
  StepPtr layout;
};

Image image_steps(Inputs& inputs, const StepPtr& rootfs, const std::optional<Toolchain>& toolchain);

}  // namespace rootsmith::recipes
