#include "execute/shared_cache.hpp"

#include <fmt/format.h>

#include "archive/compress.hpp"
#include "archive/tar_writer.hpp"
#include "archive/unpack.hpp"
#include "base/documents.hpp"
#include "base/parallel.hpp"
#include "execute/sharing.hpp"

namespace rootsmith::execute {
namespace {

// Some registries, as GitLab's, take only the types on a list. So an entry has only OCI's own.
constexpr auto cache_archive_type = "application/vnd.oci.image.layer.v1.tar+zstd";

std::string cache_tag(const Digest& key) { return "step-v1-" + key.hex(); }

// What an entry's signature covers.
std::string claim_of(const Digest& key, const Digest& tree) {
  return fmt::format("rootsmith {} {}", cache_tag(key), oci::digest_text(tree));
}

std::string signature_note(const Digest& key) { return "signature of " + key.hex(); }

oci::Reference cache_repository(const std::string& text, bool plain_http) {
  auto reference = oci::Reference::parse(text, plain_http);
  if (reference.tag.empty() && reference.digest.empty()) return reference;
  throw UsageError(text + ": a shared cache is a whole repository, with a tag for each step",
                   "Write " + reference.repository() + ".");
}

}  // namespace

SharedCache::SharedCache(const SharedCacheOptions& options, store::Store& store, store::Downloads& downloads)
    : store_(store), downloads_(downloads), signer_(options.signer), trusted_(options.trusted) {
  // Trust only signed entries when signing, or a forged entry would be pulled and then shared with our
  // signature.
  if (signer_ && !options.to.empty()) trusted_.push_back(*signer_);
  const auto& settings = downloads.fetcher().settings();
  for (const auto& text : options.from)
    sources_.emplace_back(cache_repository(text, options.plain_http), settings);
  for (const auto& text : options.to)
    destinations_.emplace_back(cache_repository(text, options.plain_http), settings);
}

std::optional<SharedCache::Entry> SharedCache::parse_entry(const std::string& manifest, const Digest& key) {
  try {
    const auto json = parse_json(manifest);
    const auto& notes = json.at("annotations");
    if (notes.at("rootsmith.key") != key.hex()) return std::nullopt;
    return Entry{oci::parse_digest(notes.at("rootsmith.tree")), oci::described_blob(json.at("layers").at(0)),
                 notes.value("rootsmith.signature", "")};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

bool SharedCache::is_trusted(const Digest& key, const Digest& tree, const std::string& signature) const {
  return trusted_.empty() || std::ranges::any_of(trusted_, [&](const oci::Key& each) {
           return each.has_signed(claim_of(key, tree), signature);
         });
}

// Forgets the results with no trusted signature, which an earlier build may have pulled without asking for
// one.
void SharedCache::forget_untrusted(const std::vector<StepPtr>& targets) {
  if (trusted_.empty()) return;
  for (const auto& [step, key] : action::recipe_keys(targets)) {
    const auto result = store_.find_result(key);
    if (!result) continue;
    const auto signature = store_.read_note(signature_note(key));
    if (!is_trusted(key, *result, signature.is_string() ? signature : "")) store_.forget_result(key);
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
      if (!is_trusted(key, entry->tree, entry->signature)) {
        progress::warn(fmt::format("{}: its entry in {} has no signature by a trusted key, and is not used",
                                   step.name, registry.reference().repository()));
        continue;
      }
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
  forget_untrusted(targets);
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
  reader.keeps_attributes = true;
  if (store_.add_tree(archives::unpack(reader, store_)) != entry.tree)
    throw Error("it holds another tree than it names");
}

void SharedCache::pull(const std::vector<StepPtr>& targets) {
  forget_untrusted(targets);
  if (sources_.empty()) return;
  find_shared(targets, store_, [&](const Step& step, const Digest& key) {
    return look_up(step, key, [&](oci::Registry& registry, const Entry& entry) {
      unpack_entry(registry, entry);
      store_.write_note(signature_note(key), entry.signature);
      store_.record_result(key, entry.tree);
      progress::note(fmt::format("pulled {} ({})", step.name, human_size(entry.archive.size)));
    });
  });
}

void SharedCache::check_writable() {
  for (auto& registry : destinations_) {
    try {
      registry.check_writable();
    } catch (const oci::Refused&) {
      throw;
    } catch (const Error& error) {
      progress::warn("the shared cache may not take the results: " + rootsmith::describe(error));
    }
  }
}

void SharedCache::push_entry(oci::Registry& registry, const Step& step, const Digest& key,
                             const Digest& result) {
  const auto present = parse_entry(registry.get_manifest(cache_tag(key)).value_or(""), key);
  const bool is_signed = !signer_ || (present && is_trusted(key, present->tree, present->signature));
  if (present && is_signed && !damaged_.contains(key) && registry.has_blob(present->archive.digest)) return;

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
  const std::string config = "{}";
  registry.put_text(config);
  registry.put_blob(archive, work / "entry");
  auto manifest = oci::make_manifest(oci::descriptor(oci::empty_type, oci::blob_of(config)),
                                     Json::array({oci::descriptor(cache_archive_type, archive)}));
  manifest["annotations"] = {{"rootsmith.key", key.hex()},
                             {"rootsmith.tree", oci::digest_text(result)},
                             {"rootsmith.step", step.name}};
  manifest["artifactType"] = oci::empty_type;
  if (signer_) manifest["annotations"]["rootsmith.signature"] = signer_->sign(claim_of(key, result));
  registry.put_tag(cache_tag(key), oci::manifest_type, manifest.dump());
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
    try {
      parallel_for(entries.size(), oci::parallel_transfers, [&](std::size_t i) {
        const auto& [key, step] = entries[i];
        push_entry(registry, *step, key, results.at(step));
      });
    } catch (const Error& error) {
      progress::warn("not all results are in the shared cache: " + rootsmith::describe(error));
    }
  }
}

}  // namespace rootsmith::execute
