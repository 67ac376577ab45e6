#pragma once

#include "release/graph.hpp"

namespace rootsmith::release {

// Where a manifest's source may be, besides in the tarball beside it. Each may be empty.
struct SourcePlaces {
  fs::path vendor;
  // Stands in for release.source.
  fs::path checkout;
};

// The job that a manifest records. While it lives, the manifest's recipes stand in for the installed ones.
class RecordedJob {
 public:
  RecordedJob(const fs::path& file, const SourcePlaces& places, store::Store& store);
  RecordedJob(const RecordedJob&) = delete;

  const Json& manifest() const { return manifest_; }
  // With the manifest's outputs, in its order.
  Graph graph(store::Store& store) const;

 private:
  class DataOverride {
   public:
    explicit DataOverride(const fs::path& folder);
    DataOverride(const DataOverride&) = delete;
    ~DataOverride();

   private:
    std::optional<std::string> previous_;
  };

  tree::Tree packed_files(const fs::path& file, const SourcePlaces& places, store::Store& store) const;
  void lay_out(const fs::path& file, const SourcePlaces& places, store::Store& store);

  Json manifest_;
  TempDir folder_;
  std::optional<DataOverride> data_;
  Job job_;
  Strings kinds_;
};

}  // namespace rootsmith::release
