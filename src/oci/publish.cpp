#include "oci/publish.hpp"

#include "base/documents.hpp"
#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "oci/image.hpp"
#include "oci/signatures.hpp"

namespace rootsmith::oci {
namespace {

// Where clients look when a registry has no referrers API. What others attached stays.
void list_referrers(const Digest& subject, const Json& referrers, Registry& registry) {
  const auto tag = referrers_tag(subject);
  auto index = try_parse_json(registry.get_manifest(tag).value_or(""));
  if (!index.contains("manifests") || !index["manifests"].is_array()) index = make_index(Json::array());
  auto& listed = index["manifests"];
  for (const auto& referrer : referrers) {
    if (std::find(listed.begin(), listed.end(), referrer) == listed.end()) listed.push_back(referrer);
  }
  try {
    registry.put_tag(tag, index_type, index.dump());
  } catch (const Refused& refusal) {
    if (!registry.get_manifest(tag)) throw;
    progress::warn(std::string(refusal.what()) + "; the tag " + tag +
                   " cannot change, so it lists only the earlier attachments");
  }
}

// Returns its descriptor, or null if the registry lists it by itself.
Json put_attachment(const Attachment& attachment, const tree::Blob& subject, Registry& registry) {
  registry.put_text("{}");
  registry.put_text(attachment.bytes);
  for (auto type = attachment.media_types.begin();; ++type) {
    auto layer =
        descriptor(*type == empty_type ? attachment.media_types[0] : *type, blob_of(attachment.bytes));
    layer["annotations"]["org.opencontainers.image.title"] = attachment.file_name;
    auto artifact = make_manifest(descriptor(empty_type, blob_of("{}")), Json::array({layer}));
    artifact["artifactType"] = *type;
    artifact["subject"] = descriptor(manifest_type, subject);
    const auto text = artifact.dump();
    try {
      if (registry.put_manifest(digest_text(sha256(text)), manifest_type, text)) return nullptr;
      auto described = descriptor(manifest_type, blob_of(text));
      described["artifactType"] = *type;
      return described;
    } catch (const Refused& refusal) {
      if (refusal.is_denial() || type + 1 == attachment.media_types.end()) throw;
    }
  }
}

void attach(const std::vector<Attachment>& attachments, const tree::Blob& subject, Registry& registry) {
  auto unlisted = Json::array();
  for (const auto& attachment : attachments) {
    if (const auto described = put_attachment(attachment, subject, registry); !described.is_null())
      unlisted.push_back(described);
  }
  if (!unlisted.empty()) list_referrers(subject.digest, unlisted, registry);
}

void send_blobs(const Json& manifest, Registry& registry, const store::Store& store) {
  std::vector<tree::Blob> blobs{described_blob(manifest.at("config"))};
  for (const auto& layer : manifest.at("layers")) {
    if (const auto blob = described_blob(layer); std::ranges::count(blobs, blob) == 0) blobs.push_back(blob);
  }
  parallel_for(blobs.size(), parallel_transfers,
               [&](std::size_t i) { registry.put_blob(blobs[i], store.blob_path(blobs[i].digest)); });
}

}  // namespace

Json published_image(const tree::Tree& layout, const tree::Contents& contents) try {
  const auto held = [&](const Json& described) {
    const auto blob = described_blob(described);
    const auto* file = layout.find("blobs/sha256/" + blob.digest.hex());
    if (file == nullptr || file->content != blob)
      throw Error("it has lost or damaged " + digest_text(blob.digest));
    return blob.digest;
  };
  if (layout.find("index.json") == nullptr)
    throw Error("it is not an OCI archive", "Convert it with 'skopeo copy'.");
  auto entry = image_in_layout(layout, contents);
  if (entry.at("mediaType") != manifest_type)
    throw Error("it does not hold one OCI image", "Give an archive for each platform.");
  const auto manifest = parse_json(contents.read_text(held(entry)));
  std::ranges::for_each(manifest.at("layers"), held);
  const auto config = parse_json(contents.read_text(held(manifest.at("config"))));
  entry["platform"] = Platform{config.at("architecture"), config.value("variant", "")}.json();
  entry.erase("annotations");
  return entry;
} catch (const Json::exception&) {
  throw Error("its image is damaged");
}

Digest publish(const std::vector<Publication>& images, const Strings& tags, const std::optional<Key>& signer,
               Registry& registry, const store::Store& store) {
  // Sorted, so that the order of the arguments does not change the digest.
  std::map<std::string, Json> by_platform;
  std::string tagged;
  std::vector<Json> all_documents;
  const auto sign_tagged = [&](const std::vector<Json>& documents) {
    if (!signer) return;
    sign(sha256(tagged), *signer, registry);
    attest(sha256(tagged), documents, *signer, registry);
  };
  for (const auto& [layout, attachments] : images) {
    const auto entry = published_image(layout, store);
    const auto blob = described_blob(entry);
    tagged = store.read_text(blob.digest);
    send_blobs(parse_json(tagged), registry, store);
    registry.put_manifest(digest_text(blob.digest), manifest_type, tagged);
    attach(attachments, blob, registry);
    std::vector<Json> documents;
    for (const auto& each : attachments)
      all_documents.push_back(documents.emplace_back(parse_json(each.bytes)));
    sign_tagged(documents);
    by_platform[entry.at("platform").dump()] = entry;
  }
  if (images.size() > 1) {
    auto entries = Json::array();
    for (const auto& [platform, entry] : by_platform) entries.push_back(entry);
    tagged = make_index(entries).dump();
    // Clients check the digest that a tag gives, so the index vouches for all its images' documents.
    sign_tagged(all_documents);
  }
  for (const auto& tag : tags) registry.put_tag(tag, images.size() > 1 ? index_type : manifest_type, tagged);
  return sha256(tagged);
}

}  // namespace rootsmith::oci
