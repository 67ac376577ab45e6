#include "store/downloads.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include "base/progress.hpp"
#include "net/hashing.hpp"

namespace rootsmith::store {

fs::path Downloads::fetch(const Download& download) {
  auto path = path_of(download);
  const auto alone = store_.lock(sha256("download " + download.sha256.hex()));
  if (fs::exists(path)) {
    if (net::digest_of(path, download) == download.sha256) {
      // Touch the file, because clean-up keeps what was used last.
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

void Downloads::pin(Download& download) {
  std::string bytes;
  fetcher_.try_each(download, [&](const std::string& url) {
    auto found = fetcher_.get(url);
    if (!found) throw Error("there is no such file");
    bytes = std::move(*found);
  });
  download.sha256 = sha256(bytes);
  download.size = bytes.size();
  write_file(path_of(download), bytes);
  ::chmod(path_of(download).c_str(), 0644);
}

}  // namespace rootsmith::store
