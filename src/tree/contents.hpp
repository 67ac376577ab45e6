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

  Blob add_text(std::string_view bytes) {
    return add([&](const Sink& sink) { sink(bytes); });
  }
  std::string read_text(const Digest& digest) const {
    return collect([&](const Sink& sink) { read(digest, sink); });
  }
};

}  // namespace rootsmith::tree
