#include "base/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace rootsmith {

FileLock::FileLock(const fs::path& path, Mode mode) : file_(Descriptor::open(path, O_RDWR | O_CREAT)) {
  while (!try_acquire(mode)) pause_for(std::chrono::milliseconds(20));
}

std::optional<FileLock> FileLock::try_lock(const fs::path& path, Mode mode) {
  FileLock lock(Descriptor::open(path, O_RDWR | O_CREAT));
  if (!lock.try_acquire(mode)) return std::nullopt;
  return lock;
}

bool FileLock::try_acquire(Mode mode) const {
  if (::flock(file_.get(), (mode == Mode::shared ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0) return true;
  if (errno != EWOULDBLOCK) {
    const int code = errno;
    const auto path = fs::read_symlink("/proc/self/fd/" + std::to_string(file_.get()));
    errno = code;
    throw_system_error("locking " + path.string());
  }
  return false;
}

}  // namespace rootsmith
