#pragma once

#include <map>
#include <mutex>

#include "base/error.hpp"
#include "tree/contents.hpp"

namespace rootsmith::tree {

// For small trees that need no store.
class MemoryContents : public Contents {
 public:
  Blob add(const Producer& producer) override {
    auto bytes = collect(producer);
    const Blob blob{sha256(bytes), bytes.size()};
    const std::lock_guard lock(mutex_);
    blobs_.try_emplace(blob.digest, std::move(bytes));
    return blob;
  }

  void read(const Digest& digest, const Sink& sink) const override {
    std::unique_lock lock(mutex_);
    const auto found = blobs_.find(digest);
    if (found == blobs_.end()) throw Error("no content has the digest " + digest.hex());
    lock.unlock();
    sink(found->second);
  }

 private:
  mutable std::mutex mutex_;
  std::map<Digest, std::string> blobs_;
};

}  // namespace rootsmith::tree
