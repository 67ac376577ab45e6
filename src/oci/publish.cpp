#include "oci/publish.hpp"

#include "base/parallel.hpp"
#include "oci/image.hpp"

namespace rootsmith::oci {
namespace {

constexpr auto empty_type = "application/vnd.oci.empty.v1+json";

// Where clients look when a registry has no referrers API. What others attached stays.
void list_referrers(const Digest& subject, const Json& referrers, Registry& registry) {
  const auto tag = "sha256-" + subject.hex();
  auto index = Json::parse(registry.get_manifest(tag).value_or(""), nullptr, false);
  if (!index.contains("manifests") || !index["manifests"].is_array()) index = make_index(Json::array());
  auto& listed = index["manifests"];
  for (const auto& referrer : referrers) {
    if (std::find(listed.begin(), listed.end(), referrer) == listed.end()) listed.push_back(referrer);
  }
  registry.put_manifest(tag, index_type, index.dump());
}

void attach(const std::vector<Attachment>& attachments, const tree::Blob& subject, Registry& registry) {
  const std::string nothing = "{}";
  auto unlisted = Json::array();
  for (const auto& [media_type, file_name, bytes] : attachments) {
    registry.put_text(nothing);
    registry.put_text(bytes);
    auto layer = descriptor(media_type, blob_of(bytes));
    layer["annotations"]["org.opencontainers.image.title"] = file_name;
    auto artifact = make_manifest(descriptor(empty_type, blob_of(nothing)), Json::array({layer}));
    artifact["artifactType"] = media_type;
    artifact["subject"] = descriptor(manifest_type, subject);
    const auto text = artifact.dump();
    if (registry.put_manifest(digest_text(sha256(text)), manifest_type, text)) continue;
    unlisted.push_back(descriptor(manifest_type, blob_of(text)));
    unlisted.back()["artifactType"] = media_type;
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

Digest publish(const std::vector<Publication>& images, Registry& registry, const store::Store& store) {
  // Sorted, so that the order of the arguments does not change the digest.
  std::map<std::string, Json> by_platform;
  std::string tagged;
  for (const auto& [layout, attachments] : images) {
    auto entry = image_in_layout(layout, store);
    entry.erase("annotations");
    const auto blob = described_blob(entry);
    tagged = store.read_text(blob.digest);
    send_blobs(Json::parse(tagged), registry, store);
    registry.put_manifest(digest_text(blob.digest), manifest_type, tagged);
    attach(attachments, blob, registry);
    by_platform[entry.at("platform").dump()] = entry;
  }
  if (images.size() > 1) {
    auto entries = Json::array();
    for (const auto& [platform, entry] : by_platform) entries.push_back(entry);
    tagged = make_index(entries).dump();
  }
  registry.put_manifest(registry.reference().version(), images.size() > 1 ? index_type : manifest_type,
                        tagged);
  return sha256(tagged);
}

}  // namespace rootsmith::oci
