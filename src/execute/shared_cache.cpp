#include "execute/shared_cache.hpp"

#include <fmt/format.h>

#include "archive/compress.hpp"
#include "archive/tar_writer.hpp"
#include "archive/unpack.hpp"
#include "base/parallel.hpp"
#include "execute/sharing.hpp"

namespace rootsmith::execute {
namespace {

constexpr auto cache_entry_type = "application/vnd.rootsmith.step.v1+json";
constexpr auto cache_archive_type = "application/vnd.rootsmith.tree.v1.tar+zstd";

std::string cache_tag(const Digest& key) { return "step-v1-" + key.hex(); }

oci::Reference cache_repository(const std::string& text, bool plain_http) {
  auto reference = oci::Reference::parse(text, plain_http);
  if (reference.tag.empty() && reference.digest.empty()) return reference;
  throw UsageError(text + ": a shared cache is a whole repository, with a tag for each step",
                   "Write " + reference.repository() + ".");
}

}  // namespace

SharedCache::SharedCache(const SharedCacheOptions& options, store::Store& store, store::Downloads& downloads)
    : store_(store), downloads_(downloads) {
  const auto& settings = downloads.fetcher().settings();
  for (const auto& text : options.from)
    sources_.emplace_back(cache_repository(text, options.plain_http), settings);
  for (const auto& text : options.to)
    destinations_.emplace_back(cache_repository(text, options.plain_http), settings);
}

std::optional<SharedCache::Entry> SharedCache::parse_entry(const std::string& manifest, const Digest& key) {
  try {
    const auto json = Json::parse(manifest);
    const auto& notes = json.at("annotations");
    if (notes.at("rootsmith.key") != key.hex()) return std::nullopt;
    return Entry{oci::parse_digest(notes.at("rootsmith.tree")), oci::described_blob(json.at("layers").at(0))};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::optional<Digest> SharedCache::look_up(const Step& step, const Digest& key, const Use& use) {
  for (auto& registry : sources_) {
    std::optional<std::string> manifest;
    try {
      if (const std::lock_guard lock(mutex_); unreachable_.contains(&registry)) continue;
      manifest = registry.get_manifest(cache_tag(key));
      if (!manifest) continue;
      const auto entry = parse_entry(*manifest, key);
      if (!entry) throw Error("it is not this step's");
      use(registry, *entry);
      return entry->tree;
    } catch (const Error& error) {
      const std::lock_guard lock(mutex_);
      if (manifest) {
        damaged_.insert(key);
        progress::warn(fmt::format("{}: its entry in {} is damaged, and is not used: {}", step.name,
                                   registry.reference().repository(), error.what()));
      } else if (unreachable_.insert(&registry).second) {
        progress::warn("going on without the shared cache " + rootsmith::describe(error));
      }
    }
  }
  return std::nullopt;
}

Results SharedCache::find(const std::vector<StepPtr>& targets) {
  if (sources_.empty()) return {};
  return find_shared(targets, store_, [&](const Step& step, const Digest& key) {
    return look_up(step, key, [](oci::Registry& registry, const Entry& entry) {
      if (!registry.has_blob(entry.archive.digest)) throw Error("its files are gone");
    });
  });
}

void SharedCache::unpack_entry(const oci::Registry& registry, const Entry& entry) {
  const TempDir work(store_.scratch());
  auto settings = downloads_.fetcher().settings();
  settings.vendor.clear();
  net::Fetcher(settings).download(registry.pinned("blobs", entry.archive), work / "entry");
  archives::Reader reader(work / "entry");
  if (store_.add_tree(archives::unpack(reader, store_)) != entry.tree)
    throw Error("it holds another tree than it names");
}

void SharedCache::pull(const std::vector<StepPtr>& targets) {
  if (sources_.empty()) return;
  find_shared(targets, store_, [&](const Step& step, const Digest& key) {
    return look_up(step, key, [&](oci::Registry& registry, const Entry& entry) {
      unpack_entry(registry, entry);
      store_.record_result(key, entry.tree);
      progress::note(fmt::format("pulled {} ({})", step.name, human_size(entry.archive.size)));
    });
  });
}

void SharedCache::check_writable() {
  for (auto& registry : destinations_) registry.check_writable();
}

void SharedCache::push_entry(oci::Registry& registry, const Step& step, const Digest& key,
                             const Digest& result) {
  const auto present = parse_entry(registry.get_manifest(cache_tag(key)).value_or(""), key);
  if (present && !damaged_.contains(key) && registry.has_blob(present->archive.digest)) return;

  const TempDir work(store_.scratch());
  AtomicFile file(work.path());
  Hasher hasher;
  archives::compress(
      archives::Compression::zstd, 1,
      [&](const Sink& sink) { archives::write_tar(store_.read_tree(result), store_, sink); },
      [&](std::string_view piece) {
        hasher.update(piece);
        file.write(piece);
      });
  file.commit(work / "entry");
  const tree::Blob archive{hasher.finish(), hasher.size()};
  const std::string config = R"({"version":1})";
  registry.put_text(config);
  registry.put_blob(archive, work / "entry");
  auto manifest = oci::make_manifest(oci::descriptor(cache_entry_type, oci::blob_of(config)),
                                     Json::array({oci::descriptor(cache_archive_type, archive)}));
  manifest["annotations"] = {{"rootsmith.key", key.hex()},
                             {"rootsmith.tree", oci::digest_text(result)},
                             {"rootsmith.step", step.name}};
  registry.put_manifest(cache_tag(key), oci::manifest_type, manifest.dump());
  progress::note(fmt::format("shared {} ({})", step.name, human_size(archive.size)));
}

void SharedCache::push(const std::vector<StepPtr>& targets, const Results& results) {
  if (destinations_.empty()) return;
  std::map<Digest, const Step*> by_key;
  for (const auto& [step, key] : action::recipe_keys(targets)) {
    if (results.contains(step) && worth_sharing(*step, targets)) by_key[key] = step;
  }
  const std::vector<std::pair<Digest, const Step*>> entries(by_key.begin(), by_key.end());
  for (auto& registry : destinations_) {
    parallel_for(entries.size(), oci::parallel_transfers, [&](std::size_t i) {
      const auto& [key, step] = entries[i];
      push_entry(registry, *step, key, results.at(step));
    });
  }
}

}  // namespace rootsmith::execute
