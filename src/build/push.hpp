#pragma once

#include "build/runner.hpp"

namespace rootsmith::build {

struct Pushed {
  // Of the image, or of the index where there are several.
  std::string digest;
  std::size_t blobs_sent = 0;
  std::uint64_t bytes_sent = 0;
};

// Builds the jobs' images, and publishes them under one tag with their SBOMs and provenance.
Pushed push(const std::vector<Job>& jobs, const oci::Reference& reference, BuildOptions options,
            store::Store& store, store::Downloads& downloads);

}  // namespace rootsmith::build
