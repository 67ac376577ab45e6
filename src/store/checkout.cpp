#include "store/checkout.hpp"

#include <unistd.h>

#include "tree/folder.hpp"

namespace rootsmith::store {
namespace {

void copy_blob(const Store& store, const Digest& digest, const fs::path& place, fs::perms mode) {
  AtomicFile file(store.scratch());
  store.read(digest, [&](std::string_view piece) { file.write(piece); });
  const auto by_descriptor = fs::path("/proc/self/fd") / std::to_string(file.fd());
  fs::permissions(by_descriptor, mode);
  tree::set_fixed_time(fs::read_symlink(by_descriptor));
  file.commit(place);
}

fs::path verified_original(const Store& store, const Digest& digest, bool executable) {
  if (!executable) {
    store.verify(digest);
    return store.blob_path(digest);
  }
  auto path = store.program_path(digest);
  if (!fs::exists(path) || sha256_file(path) != digest) copy_blob(store, digest, path, fs::perms(0755));
  ::unlink(store.blob_path(digest).c_str());
  return path;
}

}  // namespace

void check_out(const Store& store, const tree::Tree& tree, const fs::path& folder) {
  tree::lay_out(tree, folder, [&](const tree::Entry& entry, const fs::path& place) {
    const bool executable = (entry.mode & 0100) != 0;
    if (::link(verified_original(store, entry.content.digest, executable).c_str(), place.c_str()) == 0)
      return;
    // A program that is wanted as a plain file, too many links to one file, or a store that another user
    // filled.
    copy_blob(store, entry.content.digest, place, fs::perms(executable ? 0755 : 0644));
  });
}

}  // namespace rootsmith::store
