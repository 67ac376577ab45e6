#include "store/upkeep.hpp"

#include <sys/stat.h>

#include <mutex>
#include <set>

#include "base/parallel.hpp"
#include "store/store.hpp"

namespace rootsmith::store {
namespace {

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& item : fs::recursive_directory_iterator(folder)) {
    if (item.is_regular_file()) files.push_back(item.path());
  }
  return files;
}

// Blobs and downloads are named by their digest.
std::optional<Digest> digest_in_name(const fs::path& file) {
  return Digest::parse(file.extension() == ".x" ? file.stem().string() : file.filename().string());
}

// The blobs that a result needs, its tree among them; nothing if any is missing.
std::optional<std::vector<Digest>> blobs_of_result(const Store& store, const fs::path& result) {
  const auto tree_digest = Digest::parse(read_file(result));
  if (!tree_digest) return std::nullopt;
  std::vector<Digest> blobs{*tree_digest};
  try {
    const auto held = store.read_tree(*tree_digest);
    for (const auto& [path, entry] : held.entries()) {
      if (entry.kind != tree::Kind::file) continue;
      if (!fs::exists(store.blob_path(entry.content.digest))) return std::nullopt;
      blobs.push_back(entry.content.digest);
    }
  } catch (const DamagedStore&) {
    return std::nullopt;
  }
  return blobs;
}

bool unused_for(const fs::path& file, std::chrono::hours age) {
  struct stat status {};
  ::stat(file.c_str(), &status);
  const auto last_change = std::chrono::system_clock::from_time_t(status.st_ctime);
  return std::chrono::system_clock::now() - last_change >= age;
}

}  // namespace

Usage measure(const fs::path& root) {
  const Store store(root);
  Usage usage{.results = files_under(root / "results").size()};
  for (const auto& file : files_under(root / "blobs")) {
    ++usage.blobs;
    usage.blob_bytes += fs::file_size(file);
  }
  for (const auto& file : files_under(root / "downloads")) {
    ++usage.downloads;
    usage.download_bytes += fs::file_size(file);
  }
  return usage;
}

Strings verify_all(const fs::path& root, unsigned threads) {
  const Store store(root);
  auto files = files_under(root / "blobs");
  for (auto& download : files_under(root / "downloads")) files.push_back(std::move(download));
  std::mutex mutex;
  std::set<std::string> dropped;
  const auto drop = [&](const fs::path& file) {
    fs::remove(file);
    const std::lock_guard lock(mutex);
    dropped.insert(file.lexically_relative(root).string());
  };
  parallel_for(files.size(), threads, [&](std::size_t index) {
    const auto expected = digest_in_name(files[index]);
    if (expected && sha256_file(files[index]) != *expected) drop(files[index]);
  });
  for (const auto& result : files_under(root / "results")) {
    if (!blobs_of_result(store, result)) drop(result);
  }
  return {dropped.begin(), dropped.end()};
}

void collect_garbage(const fs::path& root, std::chrono::hours age) {
  const Store store(root, FileLock::Mode::exclusive);
  std::set<Digest> held;
  for (const auto& result : files_under(root / "results")) {
    const auto blobs = unused_for(result, age) ? std::nullopt : blobs_of_result(store, result);
    if (blobs) {
      held.insert(blobs->begin(), blobs->end());
    } else {
      fs::remove(result);
    }
  }
  for (const auto& blob : files_under(root / "blobs")) {
    if (!held.contains(digest_in_name(blob).value_or(Digest{}))) fs::remove(blob);
  }
  for (const auto* folder : {"downloads", "logs", "notes"}) {
    for (const auto& file : files_under(root / folder)) {
      if (unused_for(file, age)) fs::remove(file);
    }
  }
  for (const auto& lock : files_under(root / "locks")) fs::remove(lock);
  remove_tree(root / "failed");
}

}  // namespace rootsmith::store
