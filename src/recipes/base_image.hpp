#pragma once

#include "oci/image.hpp"
#include "recipes/inputs.hpp"

// The image that a spec starts from. Each step is null for a spec with no image.base.
namespace rootsmith::recipes {

// Its blobs as they are, for read_base.
StepPtr base_blobs_step(Inputs& inputs);
// What a container of it sees.
StepPtr base_root_step(Inputs& inputs);

// These files over the base's, or else alone.
StepPtr over_base(Inputs& inputs, const StepPtr& files);

struct Base {
  // The "config" object of its configuration.
  Json settings;
  std::vector<oci::Layer> layers;
};
Base read_base(const tree::Tree& blobs, const tree::Contents& contents);

}  // namespace rootsmith::recipes
