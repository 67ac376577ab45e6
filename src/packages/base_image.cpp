#include "packages/base_image.hpp"

#include <fmt/format.h>

#include "base/documents.hpp"
#include "oci/pull.hpp"
#include "oci/signatures.hpp"
#include "oci/whiteouts.hpp"
#include "packages/deb/database.hpp"

namespace rootsmith::packages {

Digest request_digest(const spec::BaseImage& base) {
  Hasher hasher;
  hasher.field("image", base.reference);
  hasher.field("architecture", base.architecture->port_name());
  if (!base.key.empty()) hasher.field("key", oci::Key::read_public(base.key).public_part());
  return hasher.finish();
}

std::vector<lock::Package> pin_base_image(const spec::BaseImage& base, Context& context) {
  const oci::Platform platform{std::string(base.architecture->oci_architecture),
                               std::string(base.architecture->oci_variant)};
  oci::Registry registry(oci::Reference::parse(base.reference), context.downloads.fetcher().settings());
  const auto image = oci::pin_image(registry, platform);
  if (!base.key.empty()) {
    const auto key = oci::Key::read_public(base.key);
    if (!oci::is_signed(image.named, key, registry) &&
        !oci::is_signed(image.manifest.sha256, key, registry)) {
      throw Error(fmt::format("{} is {}, which has no signature by {}", base.reference,
                              oci::digest_text(image.named), base.key.filename().string()),
                  "Ask its publisher to sign it, or check 'image.base_key'.");
    }
  }
  const auto config = try_parse_json(read_document(context.downloads.fetch(image.config)));
  if (!config.is_object()) throw Error(base.reference + " has no image configuration");
  oci::check_platform(config, platform);

  constexpr auto format = lock::Format::oci;
  std::vector<lock::Package> pins{{.format = format, .name = "config", .download = image.config},
                                  {.format = format,
                                   .name = "image",
                                   .version = oci::digest_text(image.manifest.sha256),
                                   .architecture = platform.text(),
                                   .download = image.manifest}};
  for (std::size_t i = 0; i < image.layers.size(); ++i) {
    pins.push_back(
        {.format = format, .name = fmt::format("layer-{:03}", i + 1), .download = image.layers[i]});
  }
  return pins;
}

Strings packages_of_base(const lock::Section& base, Context& context) {
  tree::Tree system;
  for (const auto& pin : base.packages) {
    if (pin.name.starts_with("layer-"))
      oci::apply_layer(system, {context.downloads.fetch(pin.download)}, context.store);
  }
  if (system.follow("usr/bin/dpkg") != nullptr) return deb::installed_packages(system, context.store);
  throw Error("the base image has no dpkg to configure packages with",
              "Set 'rootfs.configure: false' to only unpack them.");
}

}  // namespace rootsmith::packages
