#include "oci/signatures.hpp"

#include <fmt/format.h>

#include "base/base64.hpp"
#include "base/documents.hpp"
#include "base/progress.hpp"

namespace rootsmith::oci {
namespace {

constexpr auto signature_note = "dev.cosignproject.cosign/signature";
constexpr auto statement_type = "application/vnd.in-toto+json";
constexpr auto bundle_type = "application/vnd.dev.sigstore.bundle.v0.3+json";
// The predicate of a bundle that only signs.
constexpr auto signing_predicate = "https://sigstore.dev/cosign/sign/v1";
// An ECDSA signature differs each time, so this annotation records which key signed what, to avoid signing
// twice.
constexpr auto claim_note = "rootsmith.signed";

std::string claim_on(const std::string& payload, const Key& key) {
  return sha256(key.public_part() + payload).hex();
}

bool has_claim(const Json& descriptors, const std::string& claim) {
  const auto note = Json::json_pointer("/annotations") / claim_note;
  return std::ranges::any_of(descriptors,
                             [&](const Json& each) { return each.contains(note) && each[note] == claim; });
}

// What a DSSE envelope's signature covers.
std::string envelope_message(const std::string& type, const std::string& payload) {
  return fmt::format("DSSEv1 {} {} {} {}", type.size(), type, payload.size(), payload);
}

Json envelope_of(const std::string& payload, const std::string& signature) {
  return {{"payloadType", statement_type},
          {"payload", to_base64(payload)},
          {"signatures", Json::array({{{"keyid", ""}, {"sig", signature}}})}};
}

// The layers under one of cosign's tags.
class SignatureTag {
 public:
  SignatureTag(const Digest& manifest, const char* suffix, Registry& registry)
      : tag_(referrers_tag(manifest) + suffix), registry_(registry) {
    const auto present = try_parse_json(registry.get_manifest(tag_).value_or(""));
    if (present.contains("layers") && present["layers"].is_array()) layers = present["layers"];
  }

  void add(const Key& key, const std::string& payload, const std::string& media_type,
           const std::string& bytes, Json annotations) {
    const auto claim = claim_on(payload, key);
    if (has_claim(layers, claim)) return;
    registry_.put_text(bytes);
    layers.push_back(descriptor(media_type, blob_of(bytes)));
    annotations[claim_note] = claim;
    layers.back()["annotations"] = std::move(annotations);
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
         statement.at("predicateType") == signing_predicate &&
         statement.at("subject").at(0).at("digest").at("sha256") == manifest.hex();
}

void sign_under_tag(const Digest& manifest, const Key& key, Registry& registry) {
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

void attest_under_tag(const Digest& manifest, const std::vector<Json>& statements, const Key& key,
                      Registry& registry) {
  SignatureTag tag(manifest, ".att", registry);
  for (const auto& statement : statements) {
    const auto payload = statement.dump();
    tag.add(key, payload, "application/vnd.dsse.envelope.v1+json",
            envelope_of(payload, key.sign(envelope_message(statement_type, payload))).dump(),
            {{signature_note, ""}, {"predicateType", statement["predicateType"]}});
  }
  tag.write();
}

void attach_bundles(Referrers& referrers, const std::vector<Json>& statements, const Key& key,
                    Registry& registry) {
  const auto present = registry.referrers(referrers.subject());
  const auto key_digest = sha256(key.public_part());
  const Json material{
      {"publicKey", {{"hint", to_base64(std::string(key_digest.bytes.begin(), key_digest.bytes.end()))}}}};
  for (const auto& statement : statements) {
    const auto payload = statement.dump();
    // A bundle holds only one signature.
    std::size_t way = 0;
    for (const auto& signature : key.sign_each_way(envelope_message(statement_type, payload))) {
      const auto claim = claim_on(payload + std::to_string(way++), key);
      if (has_claim(present, claim)) continue;
      const Json bundle{{"mediaType", bundle_type},
                        {"verificationMaterial", material},
                        {"dsseEnvelope", envelope_of(payload, signature)}};
      referrers.attach({.media_types = {bundle_type},
                        .bytes = bundle.dump(),
                        .annotations = {{"dev.sigstore.bundle.content", "dsse-envelope"},
                                        {"dev.sigstore.bundle.predicateType", statement["predicateType"]},
                                        {claim_note, claim}}});
    }
  }
}

}  // namespace

void sign(Referrers& referrers, const std::vector<Json>& documents, const Key& key, Registry& registry) {
  const auto manifest = referrers.subject();
  const Json subject{{"name", registry.reference().repository()}, {"digest", {{"sha256", manifest.hex()}}}};
  std::vector<Json> statements;
  const auto state = [&](const std::string& type, const Json& predicate) {
    statements.push_back({{"_type", "https://in-toto.io/Statement/v1"},
                          {"subject", Json::array({subject})},
                          {"predicateType", type},
                          {"predicate", predicate}});
  };
  for (const auto& document : documents)
    state(document.value("predicateType", "https://spdx.dev/Document"),
          document.value("predicate", document));
  sign_under_tag(manifest, key, registry);
  attest_under_tag(manifest, statements, key, registry);
  state(signing_predicate, Json::object());
  try {
    attach_bundles(referrers, statements, key, registry);
  } catch (const Refused& refusal) {
    if (refusal.is_denial()) throw;
    progress::warn(std::string(refusal.what()) +
                   "; it takes no Sigstore bundle, so the signatures are only under cosign's tags");
  }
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
