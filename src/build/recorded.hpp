#pragma once

#include "build/job.hpp"

namespace rootsmith::build {

// Where a manifest's source may be, besides in the tarball beside it. Each may be empty.
struct SourcePlaces {
  fs::path vendor;
  // Stands in for release.source.
  fs::path checkout;
};

// A build as its manifest has it.
struct Recorded {
  Json manifest;
  lock::Lock lock;
  plan::LocalTrees local;
  // The manifest's outputs, in its order. It has no check and no report, as those change no bytes.
  action::Graph graph;
};

// Reads a manifest of any version, and puts its local files in the store.
Recorded read_recorded(const fs::path& file, const SourcePlaces& places, store::Store& store);

}  // namespace rootsmith::build
