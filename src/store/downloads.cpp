#include "store/downloads.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/progress.hpp"

namespace rootsmith::store {

fs::path Downloads::fetch(const Download& download) {
  auto path = store_.root() / "downloads" / download.sha256.hex();
  const auto alone = store_.lock(sha256("download " + download.sha256.hex()));
  if (fs::exists(path)) {
    if (sha256_file(path) == download.sha256) {
      // Its time is its last use, which clean-up goes by.
      ::utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
      return path;
    }
    progress::warn("the store's copy of " + download.file_name() + " is damaged; fetching it again");
    fs::remove(path);
  }
  const fs::path partial = path.string() + ".partial";
  fetcher_.download(download, partial);
  ::chmod(partial.c_str(), 0644);
  fs::rename(partial, path);
  return path;
}

}  // namespace rootsmith::store
