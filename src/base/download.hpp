#pragma once

#include <cstdint>
#include <string>

#include "base/digest.hpp"

namespace rootsmith {

// A file pinned by its content: at `path` under a named mirror, or else at a plain `url`.
struct Download {
  std::string mirror;
  std::string path;
  std::string url;
  Digest sha256;
  // Zero where it is not known.
  std::uint64_t size = 0;
  // The day it was locked, as YYYY-MM-DD, for mirrors that keep snapshots. May be empty.
  std::string date;

  std::string file_name() const {
    const auto& address = mirror.empty() ? url : path;
    return address.substr(address.rfind('/') + 1);
  }
  bool operator==(const Download&) const = default;
};

}  // namespace rootsmith
