#include "oci/publish.hpp"

#include "base/documents.hpp"
#include "base/parallel.hpp"
#include "oci/image.hpp"
#include "oci/signatures.hpp"

namespace rootsmith::oci {
namespace {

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
  for (const auto& [layout, attachments] : images) {
    const auto entry = published_image(layout, store);
    const auto blob = described_blob(entry);
    tagged = store.read_text(blob.digest);
    send_blobs(parse_json(tagged), registry, store);
    registry.put_manifest(digest_text(blob.digest), manifest_type, tagged);
    Referrers referrers(descriptor(manifest_type, blob), registry);
    std::vector<Json> documents;
    for (const auto& each : attachments) {
      referrers.attach(each);
      all_documents.push_back(documents.emplace_back(parse_json(each.bytes)));
    }
    if (signer) sign(referrers, documents, *signer, registry);
    referrers.list();
    by_platform[entry.at("platform").dump()] = entry;
  }
  if (images.size() > 1) {
    auto entries = Json::array();
    for (const auto& [platform, entry] : by_platform) entries.push_back(entry);
    tagged = make_index(entries).dump();
    if (signer) {
      // Push the index first, because some registries refuse attachments to a manifest that they lack.
      registry.put_manifest(digest_text(sha256(tagged)), index_type, tagged);
      Referrers referrers(descriptor(index_type, blob_of(tagged)), registry);
      // Clients check the digest that a tag gives, so the index vouches for all its images' documents.
      sign(referrers, all_documents, *signer, registry);
      referrers.list();
    }
  }
  for (const auto& tag : tags) registry.put_tag(tag, images.size() > 1 ? index_type : manifest_type, tagged);
  return sha256(tagged);
}

}  // namespace rootsmith::oci
