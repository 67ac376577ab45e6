#include "oci/referrers.hpp"

#include "base/documents.hpp"
#include "base/progress.hpp"

namespace rootsmith::oci {

void Referrers::attach(const Attachment& attachment) {
  registry_.put_text("{}");
  registry_.put_text(attachment.bytes);
  for (auto type = attachment.media_types.begin();; ++type) {
    auto layer =
        descriptor(*type == empty_type ? attachment.media_types[0] : *type, blob_of(attachment.bytes));
    if (!attachment.file_name.empty())
      layer["annotations"]["org.opencontainers.image.title"] = attachment.file_name;
    // What both the manifest and its entry in a list of referrers have.
    Json kind{{"artifactType", *type}};
    if (!attachment.annotations.empty()) kind["annotations"] = attachment.annotations;
    auto artifact = make_manifest(descriptor(empty_type, blob_of("{}")), Json::array({layer}));
    artifact.update(kind);
    artifact["subject"] = subject_;
    const auto text = artifact.dump();
    try {
      if (registry_.put_manifest(digest_text(sha256(text)), manifest_type, text)) return;
      unlisted_.emplace_back(descriptor(manifest_type, blob_of(text))).update(kind);
      return;
    } catch (const Refused& refusal) {
      if (refusal.is_denial() || type + 1 == attachment.media_types.end()) throw;
    }
  }
}

// Entries that others put in the list are kept.
void Referrers::list() const {
  if (unlisted_.empty()) return;
  const auto tag = referrers_tag(subject());
  auto index = try_parse_json(registry_.get_manifest(tag).value_or(""));
  if (!index.contains("manifests") || !index["manifests"].is_array()) index = make_index(Json::array());
  auto& listed = index["manifests"];
  for (const auto& referrer : unlisted_) {
    if (std::find(listed.begin(), listed.end(), referrer) == listed.end()) listed.push_back(referrer);
  }
  try {
    registry_.put_tag(tag, index_type, index.dump());
  } catch (const Refused& refusal) {
    if (!registry_.get_manifest(tag)) throw;
    progress::warn(std::string(refusal.what()) + "; the tag " + tag +
                   " cannot change, so it lists only the earlier attachments");
  }
}

}  // namespace rootsmith::oci
