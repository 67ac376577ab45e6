#pragma once

#include <optional>

#include "base/files.hpp"

namespace rootsmith {

// Excludes other threads and processes. The kernel releases it when its holder dies.
class FileLock {
 public:
  enum class Mode { shared, exclusive };

  // Waits, and stays interruptible.
  explicit FileLock(const fs::path& path, Mode mode = Mode::exclusive);
  static std::optional<FileLock> try_lock(const fs::path& path, Mode mode = Mode::exclusive);

 private:
  explicit FileLock(Descriptor file) : file_(std::move(file)) {}
  bool try_acquire(Mode mode) const;

  Descriptor file_;
};

}  // namespace rootsmith
