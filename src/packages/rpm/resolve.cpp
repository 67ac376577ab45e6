#include "packages/rpm/resolve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "base/parallel.hpp"
#include "net/url.hpp"
#include "packages/libsolv.hpp"
#include "packages/rpm/package_signature.hpp"
#include "packages/signature.hpp"
#include "packages/universe.hpp"

namespace rootsmith::packages::rpm {
namespace {

// What a repository's repomd.xml says.
struct Repomd {
  const spec::Repository* repository;
  // By type: "primary", "filelists".
  std::map<std::string, Download> indexes;
  // Set where the index has no signature, so that the packages must have.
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
  }

  // Null for a package that a signed or trusted index vouches for.
  const Verifier* verifier_for(const lock::Package& package) const {
    const auto found = unverified_.find(package.download.sha256);
    return found == unverified_.end() ? nullptr : found->second;
  }

 private:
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
    try {
      auto packages = universe.solve(set, pins, context);
      verify_new_packages(packages, universe, set, pins, context);
      return packages;
    } catch (const Unsolvable&) {
      if (with_file_lists) throw;
    }
  }
}

}  // namespace rootsmith::packages::rpm
