#pragma once

#include <chrono>
#include <cstdint>

#include "base/files.hpp"
#include "base/text.hpp"

namespace rootsmith::store {

struct Usage {
  std::uint64_t results = 0;
  std::uint64_t blobs = 0;
  std::uint64_t blob_bytes = 0;
  std::uint64_t downloads = 0;
  std::uint64_t download_bytes = 0;
};

Usage measure(const fs::path& root);

// Hashes everything, and drops what is damaged along with the results that hold it, so that the
// next build makes it again. Returns what was dropped.
Strings verify_all(const fs::path& root, unsigned threads);

// Drops results and downloads unused for `age`, and all that no result holds. Of the rest, it keeps the last
// used that fit in `most_bytes`. Waits for running builds to end first, so nothing in use goes.
void collect_garbage(const fs::path& root, std::chrono::hours age, std::uint64_t most_bytes = UINT64_MAX);

}  // namespace rootsmith::store
