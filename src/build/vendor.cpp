#include "build/vendor.hpp"

#include "archive/tar_writer.hpp"
#include "base/parallel.hpp"
#include "build/dependencies.hpp"
#include "build/own_folders.hpp"
#include "build/recorded.hpp"
#include "net/hashing.hpp"
#include "net/vendor.hpp"

namespace rootsmith::build {
namespace {

class VendorFolder {
 public:
  VendorFolder(fs::path folder, store::Store& store, store::Downloads& downloads)
      : folder_(std::move(folder)), store_(store), downloads_(downloads) {}

  void add(const lock::Lock& lock, const action::Graph& graph, const tree::Tree& packed) {
    std::map<std::pair<fs::path, Digest>, Download> wanted;
    const auto want = [&](const Download& download) {
      wanted[{net::vendored_place(folder_, download), download.sha256}] = download;
    };
    for (const auto& [name, section] : lock.sections) {
      for (const auto& package : section.packages) want(package.download);
    }
    // A sysroot's tarball is pinned by the spec itself.
    for (const auto* step : action::in_order(graph.targets()))
      std::ranges::for_each(step->action.downloads, want);
    std::vector<Download> all;
    for (const auto& [place, download] : wanted) all.push_back(download);
    constexpr unsigned downloads_at_once = 8;
    parallel_for(all.size(), downloads_at_once, [&](std::size_t i) { add(all[i]); });

    if (packed.empty()) return;
    const auto tar = tar_of(packed);
    copy(store_.blob_path(tar), net::vendored_by_digest(folder_, tar));
  }

  // Copies a project's git dependencies, which a spec's build looks up by commit. A manifest needs none, as
  // its recorded source has them.
  void add_commits(const plan::LocalTrees& local) {
    for (const auto& [place, all] : local.needs) {
      for (const auto& needs : all) {
        for (const auto& [at, dependency] : needs.checkouts)
          copy(store_.blob_path(tar_of(local.at(plan::place_of_checkout(place, at)))),
               vendored_commit(folder_, dependency.commit));
      }
    }
  }

  Vendored total() const {
    Vendored sum{.files = places_.size()};
    for (const auto& place : places_) sum.bytes += fs::file_size(place);
    return sum;
  }

 private:
  Digest tar_of(const tree::Tree& files) {
    return store_.add([&](const Sink& sink) { archives::write_tar(files, store_, sink); }).digest;
  }

  void add(const Download& download) {
    const auto named = net::vendored_place(folder_, download);
    const auto by_digest = net::vendored_by_digest(folder_, download.sha256);
    const auto place = fs::exists(by_digest) ? by_digest : named;
    if (fs::exists(place) && net::digest_of(place, download) == download.sha256) {
      const std::lock_guard lock(mutex_);
      places_.insert(place);
      return;
    }
    const auto file = downloads_.fetch(download);
    const std::lock_guard lock(mutex_);
    // Another lock may have pinned other bytes under the same name.
    copy(file, fs::exists(place) ? by_digest : place);
  }

  void copy(const fs::path& from, const fs::path& place) {
    fs::create_directories(place.parent_path());
    AtomicFile file(place.parent_path());
    stream_file(from, [&](std::string_view piece) { file.write(piece); });
    file.commit(place);
    places_.insert(place);
  }

  fs::path folder_;
  store::Store& store_;
  store::Downloads& downloads_;
  std::mutex mutex_;
  std::set<fs::path> places_;
};

}  // namespace

Vendored vendor(const Strings& specs_and_manifests, const fs::path& folder, packages::LockPolicy policy,
                store::Store& store, store::Downloads& downloads) {
  if (fs::exists(folder) && !fs::is_directory(folder)) {
    throw UsageError(folder.string() + " is not a folder", "The last argument is the folder to write.");
  }
  // A folder that has other files may be a part of the project.
  if (!fs::exists(folder) || fs::is_empty(folder)) write_file(folder / vendored_mark, "");
  VendorFolder vendored(folder, store, downloads);
  for (const auto& given : specs_and_manifests) {
    if (given.ends_with(".json")) {
      const auto recorded = read_recorded(given, {.vendor = folder}, store);
      vendored.add(recorded.lock, recorded.graph, recorded.local.packed);
      continue;
    }
    for (const auto& job : prepare_jobs({given}, policy, store, downloads)) {
      const auto local = read_local_files(job.spec, {}, job.network, store);
      vendored.add(job.lock, plan_job(job, {}, local, store).graph, local.trees.packed);
      vendored.add_commits(local.trees);
    }
  }
  return vendored.total();
}

}  // namespace rootsmith::build
