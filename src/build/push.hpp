#pragma once

#include "build/runner.hpp"

namespace rootsmith::build {

struct Pushed {
  // The digest of the image, or of the index if there are several images.
  std::string digest;
  std::size_t blobs_sent = 0;
  std::uint64_t bytes_sent = 0;
};

struct PushRequest {
  std::vector<Job> jobs;
  // Images that are built already.
  std::vector<fs::path> archives;
  oci::Reference reference;
  Strings tags;
};

// Builds the jobs' images, and publishes all under each tag, with their SBOMs and provenance.
Pushed push(const PushRequest& request, BuildOptions options, store::Store& store,
            store::Downloads& downloads);

}  // namespace rootsmith::build
