#include "store/upkeep.hpp"

#include <sys/stat.h>

#include <mutex>
#include <set>

#include "base/parallel.hpp"
#include "store/store.hpp"

namespace rootsmith::store {
namespace {

// Returns strings, because an fs::path takes several times the memory.
Strings files_under(const fs::path& folder) {
  Strings files;
  for (const auto& item : fs::recursive_directory_iterator(folder)) {
    if (item.is_regular_file()) files.push_back(item.path().string());
  }
  return files;
}

// Blobs and downloads are named by their digest.
std::optional<Digest> digest_in_name(const fs::path& file) {
  return Digest::parse(file.extension() == ".x" ? file.stem().string() : file.filename().string());
}

// Uses only the file names, because a stat of each file takes minutes on a cold disk.
std::set<Digest> blobs_in(const Strings& files) {
  std::set<Digest> present;
  for (const auto& file : files) present.insert(digest_in_name(file).value_or(Digest{}));
  return present;
}

// The blobs that a result needs, its tree among them; nothing if any is missing.
std::optional<std::vector<Digest>> blobs_of_result(const Store& store, const fs::path& result,
                                                   const std::set<Digest>& present) {
  const auto tree_digest = Digest::parse(read_file(result));
  if (!tree_digest) return std::nullopt;
  std::vector<Digest> blobs{*tree_digest};
  try {
    const auto held = store.read_tree(*tree_digest);
    for (const auto& [path, entry] : held.entries()) {
      if (entry.kind != tree::Kind::file) continue;
      if (!present.contains(entry.content.digest)) return std::nullopt;
      blobs.push_back(entry.content.digest);
    }
  } catch (const DamagedStore&) {
    return std::nullopt;
  }
  return blobs;
}

std::chrono::system_clock::time_point last_use(const fs::path& file) {
  struct stat status {};
  ::stat(file.c_str(), &status);
  return std::chrono::system_clock::from_time_t(status.st_ctime) +
         std::chrono::nanoseconds(status.st_ctim.tv_nsec);
}

bool unused_for(const fs::path& file, std::chrono::hours age) {
  return std::chrono::system_clock::now() - last_use(file) >= age;
}

}  // namespace

Usage measure(const fs::path& root) {
  const Store store(root, FileLock::Mode::shared, Store::Scratch::none);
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
  // List the results first, because a running build adds its blobs before its result.
  const auto results = files_under(root / "results");
  const auto present = blobs_in(files_under(root / "blobs"));
  for (const auto& result : results) {
    if (!blobs_of_result(store, result, present)) drop(result);
  }
  return {dropped.begin(), dropped.end()};
}

void collect_garbage(const fs::path& root, std::chrono::hours age, std::uint64_t most_bytes) {
  const Store store(root, FileLock::Mode::exclusive, Store::Scratch::none);
  const auto blob_files = files_under(root / "blobs");
  const auto present = blobs_in(blob_files);
  const bool is_capped = most_bytes != UINT64_MAX;
  // The size of each blob that no kept result holds yet. A blob may have two files, one of them a program.
  std::map<Digest, std::uint64_t> unheld;
  for (const auto& file : blob_files)
    unheld[digest_in_name(file).value_or(Digest{})] += is_capped ? fs::file_size(file) : 0;
  std::multimap<std::chrono::system_clock::time_point, fs::path, std::greater<>> newest_first;
  for (const auto* folder : {"results", "downloads"}) {
    for (const auto& file : files_under(root / folder)) newest_first.emplace(last_use(file), file);
  }
  const auto keeps = [&](const fs::path& file) {
    const bool is_result = file.parent_path().filename() == "results";
    const auto blobs = is_result ? blobs_of_result(store, file, present) : std::vector<Digest>();
    if (!blobs) return false;
    std::uint64_t bytes = is_result ? 0 : fs::file_size(file);
    for (const auto& blob : std::set(blobs->begin(), blobs->end()))
      bytes += unheld.contains(blob) ? unheld[blob] : 0;
    if (bytes > most_bytes) return false;
    most_bytes -= bytes;
    for (const auto& blob : *blobs) unheld.erase(blob);
    return true;
  };
  for (const auto& [time, file] : newest_first) {
    if (unused_for(file, age) || !keeps(file)) fs::remove(file);
  }
  // Removing waits for the disk, so the number of threads does not follow the processors.
  constexpr unsigned removing_threads = 8;
  parallel_for(blob_files.size(), removing_threads, [&](std::size_t index) {
    if (unheld.contains(digest_in_name(blob_files[index]).value_or(Digest{}))) fs::remove(blob_files[index]);
  });
  for (const auto* folder : {"logs", "notes"}) {
    for (const auto& file : files_under(root / folder)) {
      if (unused_for(file, age)) fs::remove(file);
    }
  }
  for (const auto& abandoned : fs::directory_iterator(root / "tmp")) remove_tree(abandoned);
  for (const auto& lock : files_under(root / "locks")) fs::remove(lock);
  remove_tree(root / "failed");
}

}  // namespace rootsmith::store
