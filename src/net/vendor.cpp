#include "net/vendor.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace rootsmith::net {

fs::path vendored_by_digest(const fs::path& folder, const Digest& digest) {
  return folder / "by-sha256" / digest.hex();
}

fs::path vendored_place(const fs::path& folder, const Download& download) {
  if (download.mirror.empty()) return vendored_by_digest(folder, download.sha256);
  const auto names = split(download.mirror + "/" + download.path, '/');
  if (std::ranges::count(names, "..") > 0) {
    throw Error("the lock's path '" + join(names, "/") + "' leaves its mirror",
                "Restore the lock from version control.");
  }
  return folder / join(names, "/");
}

fs::path find_vendored(const fs::path& folder, const Download& download) {
  for (const auto& place : {vendored_by_digest(folder, download.sha256), vendored_place(folder, download)}) {
    if (fs::exists(place)) return place;
  }
  throw Error("the vendored folder lacks " + vendored_place(folder, download).string(),
              "Run 'rootsmith vendor' with this spec or manifest.");
}

}  // namespace rootsmith::net
