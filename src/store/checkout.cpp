#include "store/checkout.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <set>

#include "base/parallel.hpp"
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

fs::path original_of(const Store& store, const Digest& digest, bool executable) {
  return executable ? store.program_path(digest) : store.blob_path(digest);
}

// A text that changes when the file is written to. It omits ctime, which changes with each new hard link.
std::string state_of(const fs::path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0) return "";
  return fmt::format("{} {} {} {}.{}", file.string(), status.st_ino, status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec);
}

// The steps of one run share most of their roots, so each file is hashed only the first time.
void verify_original(const Store& store, const Digest& digest, bool executable) {
  static std::mutex mutex;
  static std::set<std::string> verified;
  const auto path = original_of(store, digest, executable);
  auto state = state_of(path);
  if (const std::lock_guard lock(mutex); verified.contains(state)) return;
  if (!executable) {
    store.verify(digest);
  } else {
    if (state.empty() || sha256_file(path) != digest) {
      copy_blob(store, digest, path, fs::perms(0755));
      state = state_of(path);
    }
    ::unlink(store.blob_path(digest).c_str());
  }
  const std::lock_guard lock(mutex);
  if (!state.empty()) verified.insert(state);
}

bool is_executable(const tree::Entry& entry) { return (entry.mode & 0100) != 0; }

}  // namespace

void check_out(const Store& store, const tree::Tree& tree, const fs::path& folder) {
  std::set<std::pair<Digest, bool>> distinct;
  for (const auto& [path, entry] : tree.entries()) {
    if (entry.kind == tree::Kind::file) distinct.emplace(entry.content.digest, is_executable(entry));
  }
  const std::vector files(distinct.begin(), distinct.end());
  constexpr unsigned most_threads = 4;
  parallel_for(files.size(), std::min(processor_count(), most_threads),
               [&](std::size_t i) { verify_original(store, files[i].first, files[i].second); });
  tree::lay_out(tree, folder, [&](const tree::Entry& entry, const fs::path& place) {
    const bool executable = is_executable(entry);
    if (::link(original_of(store, entry.content.digest, executable).c_str(), place.c_str()) == 0) return;
    // Linking fails if the content is stored only as a program and is wanted as a plain file, if it has too
    // many links, or if another user filled the store.
    copy_blob(store, entry.content.digest, place, fs::perms(executable ? 0755 : 0644));
  });
}

}  // namespace rootsmith::store
