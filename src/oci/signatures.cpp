#include "oci/signatures.hpp"

#include <fmt/format.h>

#include "base/base64.hpp"
#include "base/documents.hpp"

namespace rootsmith::oci {
namespace {

constexpr auto signature_note = "dev.cosignproject.cosign/signature";
constexpr auto statement_type = "application/vnd.in-toto+json";

// What a DSSE envelope's signature covers.
std::string envelope_message(const std::string& type, const std::string& payload) {
  return fmt::format("DSSEv1 {} {} {} {}", type.size(), type, payload.size(), payload);
}

// The layers under one of cosign's tags.
class SignatureTag {
 public:
  SignatureTag(const Digest& manifest, const char* suffix, Registry& registry)
      : tag_(referrers_tag(manifest) + suffix), registry_(registry) {
    const auto present = try_parse_json(registry.get_manifest(tag_).value_or(""));
    if (present.contains("layers") && present["layers"].is_array()) layers = present["layers"];
  }

  // An ECDSA signature differs each time, so a note says who signed what.
  void add(const Key& key, const std::string& payload, const std::string& media_type,
           const std::string& bytes, Json annotations) {
    const Json::json_pointer note("/annotations/rootsmith.signed");
    const auto claim = sha256(key.public_part() + payload).hex();
    if (std::ranges::any_of(layers,
                            [&](const Json& each) { return each.contains(note) && each[note] == claim; }))
      return;
    registry_.put_text(bytes);
    layers.push_back(descriptor(media_type, blob_of(bytes)));
    layers.back()["annotations"] = std::move(annotations);
    layers.back()[note] = claim;
    has_changed_ = true;
  }

  void write() {
    if (!has_changed_) return;
    Json config{
        {"architecture", ""}, {"os", ""}, {"config", Json::object()}, {"rootfs", {{"type", "layers"}}}};
    for (const auto& layer : layers) config["rootfs"]["diff_ids"].push_back(layer.at("digest"));
    registry_.put_text(config.dump());
    registry_.put_manifest(tag_, manifest_type,
                           make_manifest(descriptor(config_type, blob_of(config.dump())), layers).dump());
  }

  Json layers = Json::array();

 private:
  std::string tag_;
  Registry& registry_;
  bool has_changed_ = false;
};

bool layer_signs(const Json& layer, const Digest& manifest, const Key& key, Registry& registry) {
  const auto payload = registry.get_text(described_blob(layer));
  return key.has_signed(payload, layer.at("annotations").at(signature_note)) &&
         parse_json(payload).at("critical").at("image").at("docker-manifest-digest") == digest_text(manifest);
}

bool bundle_signs(const Json& referrer, const Digest& manifest, const Key& key, Registry& registry) {
  const auto artifact =
      parse_json(registry.get_manifest(digest_text(described_blob(referrer).digest)).value_or(""));
  const auto& layer = artifact.at("layers").at(0);
  if (!layer.value("mediaType", "").starts_with("application/vnd.dev.sigstore.bundle")) return false;
  const auto envelope = parse_json(registry.get_text(described_blob(layer))).at("dsseEnvelope");
  const auto payload = from_base64(envelope.at("payload").get<std::string>());
  const auto statement = parse_json(payload);
  return key.has_signed(envelope_message(statement_type, payload),
                        envelope.at("signatures").at(0).at("sig")) &&
         statement.at("predicateType") == "https://sigstore.dev/cosign/sign/v1" &&
         statement.at("subject").at(0).at("digest").at("sha256") == manifest.hex();
}

}  // namespace

void sign(const Digest& manifest, const Key& key, Registry& registry) {
  const auto payload = Json{
      {"critical",
       {{"identity", {{"docker-reference", registry.reference().repository()}}},
        {"image", {{"docker-manifest-digest", digest_text(manifest)}}},
        {"type", "cosign container image signature"}}},
      {"optional",
       nullptr}}.dump();
  SignatureTag tag(manifest, ".sig", registry);
  tag.add(key, payload, "application/vnd.dev.cosign.simplesigning.v1+json", payload,
          {{signature_note, key.sign(payload)}});
  tag.write();
}

void attest(const Digest& manifest, const std::vector<Json>& documents, const Key& key, Registry& registry) {
  SignatureTag tag(manifest, ".att", registry);
  for (const auto& document : documents) {
    const Json subject{{"name", registry.reference().repository()}, {"digest", {{"sha256", manifest.hex()}}}};
    const auto type = document.value("predicateType", "https://spdx.dev/Document");
    const auto payload = Json{{"_type", "https://in-toto.io/Statement/v1"},
                              {"subject", Json::array({subject})},
                              {"predicateType", type},
                              {"predicate", document.value("predicate", document)}}
                             .dump();
    const Json signature{{"keyid", ""}, {"sig", key.sign(envelope_message(statement_type, payload))}};
    const Json envelope{{"payloadType", statement_type},
                        {"payload", to_base64(payload)},
                        {"signatures", Json::array({signature})}};
    tag.add(key, payload, "application/vnd.dsse.envelope.v1+json", envelope.dump(),
            {{signature_note, ""}, {"predicateType", type}});
  }
  tag.write();
}

bool is_signed(const Digest& manifest, const Key& key, Registry& registry) {
  const auto any_signs = [&](const Json& candidates, const auto& signs) {
    return std::ranges::any_of(candidates, [&](const Json& candidate) {
      try {
        return signs(candidate, manifest, key, registry);
      } catch (const Json::exception&) {
        return false;
      }
    });
  };
  return any_signs(SignatureTag(manifest, ".sig", registry).layers, layer_signs) ||
         any_signs(registry.referrers(manifest), bundle_signs);
}

}  // namespace rootsmith::oci
