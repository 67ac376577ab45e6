#pragma once

#include <cstdint>
#include <string>

#include "base/digest.hpp"
#include "base/stream.hpp"

namespace rootsmith::tree {

struct Blob {
  Digest digest;
  std::uint64_t size = 0;

  bool operator==(const Blob&) const = default;
};

// Where the bytes of a tree's files are kept. Safe to use from several threads.
class Contents {
 public:
  virtual ~Contents() = default;

  virtual Blob add(const Producer& producer) = 0;
  // Throws, at the end, if the bytes were not those of the digest.
  virtual void read(const Digest& digest, const Sink& sink) const = 0;
  // A content's first bytes tell what kind of file it is.
  static constexpr std::size_t start_size = 264;
  virtual std::string start_of(const Digest& digest) const {
    std::string start;
    read(digest, [&](std::string_view piece) { start += piece.substr(0, start_size - start.size()); });
    return start;
  }
  // If the content is in a scratch file, links that file to `place`, with mode 0644 and the fixed time, which
  // saves a copy. Returns false if the caller must copy it.
  virtual bool hand_over(const Digest& /*digest*/, const std::string& /*place*/) const { return false; }

  Blob add_text(std::string_view bytes) {
    return add([&](const Sink& sink) { sink(bytes); });
  }
  std::string read_text(const Digest& digest) const {
    return collect([&](const Sink& sink) { read(digest, sink); });
  }
};

}  // namespace rootsmith::tree
