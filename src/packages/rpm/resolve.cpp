#include "packages/rpm/resolve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "base/parallel.hpp"
#include "net/url.hpp"
#include "packages/libsolv.hpp"
#include "packages/rpm/modules.hpp"
#include "packages/rpm/package_signature.hpp"
#include "packages/signature.hpp"
#include "packages/universe.hpp"

namespace rootsmith::packages::rpm {
namespace {

// What a repository's repomd.xml says.
struct Repomd {
  const spec::Repository* repository;
  // By type: "primary", "filelists", "modules".
  std::map<std::string, Download> indexes;
  // Set if the index has no signature. Each package must then have its own.
  std::shared_ptr<Verifier> package_verifier;
};

// All zeros for any other kind of checksum.
Digest digest_of(const char* hex, Id type) {
  return hex != nullptr && type == REPOKEY_TYPE_SHA256 ? Digest::from_hex(hex) : Digest{};
}

std::map<std::string, Download> parse_repomd(const spec::Repository& repository, const std::string& text) {
  const auto pool = make_pool(DISTTYPE_RPM);
  auto* repo = repo_create(pool.get(), "repomd");
  if (text.empty() || repo_add_repomdxml(repo, stream_of(text).get(), 0) != 0) {
    throw Error("its repomd.xml is damaged");
  }
  std::map<std::string, Download> indexes;
  Dataiterator next;
  dataiterator_init(&next, pool.get(), repo, SOLVID_META, REPOSITORY_REPOMD, nullptr, 0);
  const std::unique_ptr<Dataiterator, void (*)(Dataiterator*)> owner(&next, dataiterator_free);
  while (dataiterator_step(&next) != 0) {
    dataiterator_setpos(&next);
    const auto field = [&](Id key) { return text_or_empty(pool_lookup_str(pool.get(), SOLVID_POS, key)); };
    auto index = locate(repository, field(REPOSITORY_REPOMD_LOCATION));
    Id type = 0;
    const char* checksum = pool_lookup_checksum(pool.get(), SOLVID_POS, REPOSITORY_REPOMD_CHECKSUM, &type);
    index.sha256 = digest_of(checksum, type);
    index.size = pool_lookup_num(pool.get(), SOLVID_POS, REPOSITORY_REPOMD_SIZE, 0);
    if (index.sha256 != Digest{}) indexes[field(REPOSITORY_REPOMD_TYPE)] = index;
  }
  if (!indexes.contains("primary")) {
    throw Error("its repomd.xml lists no primary index with a SHA-256",
                "Pin its packages by hash, under 'package_files'.");
  }
  return indexes;
}

Repomd read_repomd(const spec::Repository& repository, Context& context) {
  auto& fetcher = context.downloads.fetcher();
  const auto verifier = repository.trusted ? nullptr : std::make_shared<Verifier>(repository, context);
  Repomd repomd{&repository};
  fetcher.try_each(locate(repository), [&](const std::string& url) {
    const auto text = fetcher.get(net::join_url(url, "repodata/repomd.xml"));
    if (!text) throw Error("it has no repodata/repomd.xml");
    const auto signature =
        verifier ? fetcher.get(net::join_url(url, "repodata/repomd.xml.asc")) : std::nullopt;
    if (signature) with_context("repomd.xml", [&] { verifier->verify_detached(*text, *signature); });
    repomd.package_verifier = signature ? nullptr : verifier;
    repomd.indexes = parse_repomd(repository, *text);
  });
  return repomd;
}

class RpmUniverse : public Universe {
 public:
  explicit RpmUniverse(std::string_view architecture)
      : Universe(lock::Format::rpm, architecture), architecture_(architecture) {}

  void add_repository(const Repomd& repomd, bool with_file_lists, Context& context) {
    auto* repo = repo_create(pool_.get(), "index");
    const Id first = pool_->nsolvables;
    load(repo, repomd.indexes.at("primary"), 0, context);
    if (with_file_lists && repomd.indexes.contains("filelists")) {
      load(repo, repomd.indexes.at("filelists"), REPO_EXTEND_SOLVABLES, context);
    }
    for (Id id = first; id < pool_->nsolvables; ++id) {
      auto* solvable = pool_id2solvable(pool_.get(), id);
      if (solvable->repo != repo || !fits(*solvable)) continue;
      auto download = locate(*repomd.repository, text_or_empty(solvable_lookup_location(solvable, nullptr)));
      Id type = 0;
      const char* checksum = solvable_lookup_checksum(solvable, SOLVABLE_CHECKSUM, &type);
      download.sha256 = digest_of(checksum, type);
      download.size = solvable_lookup_num(solvable, SOLVABLE_DOWNLOADSIZE, 0);
      if (repomd.package_verifier) unverified_.emplace(download.sha256, repomd.package_verifier.get());
      add_candidate(id, download);
    }
    if (const auto index = repomd.indexes.find("modules"); index != repomd.indexes.end())
      with_context(index->second.file_name(), [&] { modules_.read(read_index(index->second, context)); });
  }

  // Leaves one stream of each module in the pool: that of a package which the spec names by file or by
  // version, else that of the lock's pins, else the default. Returns the pins that fit those streams.
  Pins keep_one_stream(const spec::PackageSet& set, Pins pins) {
    std::set<Id> named;
    for (const auto& file : set.files) named.merge(with_digest(file.sha256));
    for (const auto& text : set.packages) {
      if (const Id id = newest_with_version(Wanted(text))) named.insert(id);
    }
    for (const Id id : named) modules_.enable_stream_of(candidates_.at(id).package);
    for (const auto& pin : pins.packages) modules_.enable_stream_of(pin);
    modules_.enable_defaults();

    const auto is_of_other_stream = [&](const lock::Package& package) {
      return !modules_.stream_of(package).empty() && modules_.hides(package);
    };
    std::erase_if(pins.packages, is_of_other_stream);
    for (const Id id : named) {
      const auto& package = candidates_.at(id).package;
      if (!is_of_other_stream(package)) continue;
      throw Error(fmt::format("{} {} is of the stream {}, which does not go with the spec's other packages",
                              package.name, package.version, modules_.stream_of(package)),
                  "Ask for versions from one stream of each module.");
    }
    for (const auto& pin : pins.packages) named.merge(with_digest(pin.download.sha256));
    hide_other_streams(named, set);
    return pins;
  }

  // Null for a package that a signed or trusted index vouches for.
  const Verifier* verifier_for(const lock::Package& package) const {
    const auto found = unverified_.find(package.download.sha256);
    return found == unverified_.end() ? nullptr : found->second;
  }

 private:
  std::set<Id> with_digest(const Digest& sha256) const {
    std::set<Id> ids;
    for (const auto& [id, candidate] : candidates_) {
      if (candidate.package.download.sha256 == sha256) ids.insert(id);
    }
    return ids;
  }

  // 0 if no version is asked for, or no package has it.
  Id newest_with_version(const Wanted& wanted) const {
    if (wanted.version.empty()) return 0;
    const auto version = [&](Id id) { return pool_id2solvable(pool_.get(), id)->evr; };
    Id newest = 0;
    for (const auto& [id, candidate] : candidates_) {
      if (candidate.package.name != wanted.name || !wanted.is_version(candidate.package.version)) continue;
      if (newest == 0 || pool_evrcmp(pool_.get(), version(id), version(newest), EVRCMP_COMPARE) > 0)
        newest = id;
    }
    return newest;
  }

  void hide_other_streams(const std::set<Id>& kept, const spec::PackageSet& set) {
    std::map<std::string, Strings> only_hidden;
    std::erase_if(candidates_, [&](const auto& item) {
      const auto& package = item.second.package;
      if (kept.contains(item.first) || !modules_.hides(package)) return false;
      const auto stream = modules_.stream_of(package);
      only_hidden[package.name].push_back(
          fmt::format("{} ({})", package.version, stream.empty() ? "no modular metadata" : stream));
      repo_free_solvable(pool_id2solvable(pool_.get(), item.first)->repo, item.first, 0);
      return true;
    });
    for (const auto& [id, candidate] : candidates_) only_hidden.erase(candidate.package.name);
    for (const auto& name : set.packages) {
      if (!only_hidden.contains(name)) continue;
      throw Error(fmt::format("'{}' is only in module streams that are not the default", name),
                  fmt::format("Choose one by writing {}=VERSION. The versions are {}.", name,
                              join(only_hidden.at(name), ", ")));
    }
  }

  void load(Repo* repo, const Download& index, int flags, Context& context) {
    const auto text = read_index(index, context);
    if (text.empty() || repo_add_rpmmd(repo, stream_of(text).get(), nullptr, flags) != 0) {
      throw Error(fmt::format("{} is damaged: {}", index.file_name(), pool_errstr(pool_.get())));
    }
  }

  bool fits(const Solvable& solvable) const {
    return solvable.arch == ARCH_NOARCH || pool_id2str(pool_.get(), solvable.arch) == architecture_;
  }

  void add_candidate(Id id, const Download& download) {
    auto* solvable = pool_id2solvable(pool_.get(), id);
    const auto field = [&](Id key) { return text_or_empty(solvable_lookup_str(solvable, key)); };
    candidates_[id].package = {.format = lock::Format::rpm,
                               .name = field(SOLVABLE_NAME),
                               .version = field(SOLVABLE_EVR),
                               .architecture = field(SOLVABLE_ARCH),
                               .license = field(SOLVABLE_LICENSE),
                               .download = download};
  }

  int add_file(const Download& download, const fs::path& file) override {
    const Id id = repo_add_rpm(repo_, file.c_str(), RPM_ADD_NO_RPMLIBREQS);
    if (id == 0 || !fits(*pool_id2solvable(pool_.get(), id))) {
      throw Error(fmt::format("{} is not a package for {}", download.file_name(), architecture_));
    }
    add_candidate(id, download);
    return id;
  }

  void finish_loading() override { pool_addfileprovides(pool_.get()); }

  std::string architecture_;
  Modules modules_;
  std::map<Digest, const Verifier*> unverified_;
};

void verify_new_packages(const std::vector<lock::Package>& packages, const RpmUniverse& universe,
                         const spec::PackageSet& set, const Pins& pins, Context& context) {
  std::set<Digest> vouched;
  for (const auto& file : set.files) vouched.insert(file.sha256);
  for (const auto& pin : pins.packages) vouched.insert(pin.download.sha256);
  std::vector<const lock::Package*> pending;
  for (const auto& package : packages) {
    if (universe.verifier_for(package) != nullptr && !vouched.contains(package.download.sha256))
      pending.push_back(&package);
  }
  std::vector<fs::path> files(pending.size());
  parallel_for(pending.size(), 6,
               [&](std::size_t i) { files[i] = context.downloads.fetch(pending[i]->download); });
  for (std::size_t i = 0; i < pending.size(); ++i) {
    with_context(pending[i]->download.file_name() + ", whose repository's index is not signed", [&] {
      verify_package(read_file(files[i]),
                     std::bind_front(&Verifier::verify_detached, universe.verifier_for(*pending[i])));
    });
  }
}

}  // namespace

std::vector<lock::Package> resolve(const spec::PackageSet& set, const Pins& pins, Context& context) {
  if (set.architecture->rpm.empty())
    throw Error(fmt::format("RPM has no name for {}", set.architecture->name));
  std::vector<Repomd> repomds;
  for (const auto& repository : set.repositories) repomds.push_back(read_repomd(repository, context));
  // The full lists of files are large, and few dependencies need them.
  for (bool with_file_lists = false;; with_file_lists = true) {
    RpmUniverse universe(set.architecture->rpm);
    for (const auto& repomd : repomds) universe.add_repository(repomd, with_file_lists, context);
    const auto fitting_pins = universe.keep_one_stream(set, pins);
    try {
      auto packages = universe.solve(set, fitting_pins, context);
      verify_new_packages(packages, universe, set, pins, context);
      return packages;
    } catch (const Unsolvable&) {
      if (with_file_lists) throw;
    }
  }
}

}  // namespace rootsmith::packages::rpm
