#pragma once

#include <map>
#include <mutex>

#include "base/files.hpp"
#include "tree/contents.hpp"

namespace rootsmith::explain {

// Keeps all contents in one temporary file. For a large tree, separate files would take minutes to make and
// remove.
class JoinedContents : public tree::Contents {
 public:
  explicit JoinedContents(const fs::path& scratch);

  const fs::path& scratch() const { return folder_.path(); }
  tree::Blob add(const Producer& producer) override;
  // Throws Error if it has no such content.
  void read(const Digest& digest, const Sink& sink) const override;

 private:
  struct Span {
    std::uint64_t start;
    std::uint64_t size;
  };

  TempDir folder_;
  Descriptor file_;
  mutable std::mutex mutex_;
  std::map<Digest, Span> spans_;
  std::uint64_t end_ = 0;
};

}  // namespace rootsmith::explain
