#include "oci/pull.hpp"

#include <fmt/format.h>

#include "base/documents.hpp"

namespace rootsmith::oci {
namespace {

// Spells out the variant that an architecture has where none is given.
std::string full_platform(const Json& platform) {
  static const std::map<std::string, std::string> usual{{"amd64", "v1"}, {"arm", "v7"}, {"arm64", "v8"}};
  const auto architecture = platform.value("architecture", "unknown");
  auto variant = platform.value("variant", "");
  if (variant.empty() && usual.contains(architecture)) variant = usual.at(architecture);
  return platform.value("os", "unknown") + "/" + architecture + (variant.empty() ? "" : "/" + variant);
}

std::string choose_from_index(const Json& index, const Platform& platform) {
  Strings offered;
  for (const auto& entry : index.at("manifests")) {
    offered.push_back(full_platform(entry.value("platform", Json::object())));
    if (offered.back() == full_platform(platform.json())) return digest_text(described_blob(entry).digest);
  }
  std::erase(offered, "unknown/unknown");
  throw Error(fmt::format("it has no image for {}, only for {}", platform.text(), join(offered, ", ")),
              "Choose another base, or set 'host' or 'rootfs.arch' to one of these.");
}

PinnedImage pin_for_platform(Registry& registry, const Platform& platform) {
  const auto get = [&](const std::string& version) {
    if (auto text = registry.get_manifest(version)) return *text;
    throw Error("the registry has no '" + version + "'", "Correct the name or the tag.");
  };
  auto text = get(registry.reference().version());
  const auto named = sha256(text);
  if (const auto top = parse_json(text); top.contains("manifests"))
    text = get(choose_from_index(top, platform));
  const auto manifest = parse_json(text);
  PinnedImage image{registry.pinned("manifests", blob_of(text)),
                    registry.pinned("blobs", described_blob(manifest.at("config")))};
  for (const auto& layer : manifest.at("layers"))
    image.layers.push_back(registry.pinned("blobs", described_blob(layer)));
  image.named = named;
  return image;
}

}  // namespace

PinnedImage pin_image(Registry& registry, const Platform& platform) {
  try {
    return pin_for_platform(registry, platform);
  } catch (const Json::exception&) {
    throw Error(registry.reference().repository() + " is not an OCI or Docker schema 2 image",
                "Convert it with 'skopeo copy --format oci'.");
  }
}

void check_platform(const Json& config, const Platform& platform) {
  if (full_platform(config) == full_platform(platform.json())) return;
  // Many 32-bit ARM images name their variant only in the index.
  if (!config.contains("variant") &&
      full_platform(config) == full_platform(Platform{platform.architecture}.json()))
    return;
  throw Error(fmt::format("it is an image for {}, not for {}", full_platform(config), platform.text()),
              "Choose another base, or set 'host' or 'rootfs.arch' to its platform.");
}

}  // namespace rootsmith::oci
