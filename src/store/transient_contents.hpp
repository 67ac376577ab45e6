#pragma once

#include "store/store.hpp"

namespace rootsmith::store {

// A store's files, and new ones that go to a folder of the caller's.
class TransientContents : public tree::Contents {
 public:
  TransientContents(const Store& store, const fs::path& folder) : store_(store), added_(folder) {}

  const fs::path& folder() const { return added_.root(); }
  tree::Blob add(const Producer& producer) override { return added_.add(producer); }
  void read(const Digest& digest, const Sink& sink) const override {
    (added_.has(digest) ? added_ : store_).read(digest, sink);
  }
  // Each blob is handed over only once, so that no two files of a sandbox share an inode.
  bool hand_over(const Digest& digest, const std::string& place) const override {
    if (!added_.has(digest) || fs::hard_link_count(added_.blob_path(digest)) > 1) return false;
    fs::create_hard_link(added_.blob_path(digest), place);
    return true;
  }

 private:
  const Store& store_;
  Store added_;
};

}  // namespace rootsmith::store
