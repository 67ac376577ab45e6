#include "packages/base_image.hpp"

#include <fmt/format.h>

#include "oci/pull.hpp"

namespace rootsmith::packages {

Digest request_digest(const spec::BaseImage& base) {
  Hasher hasher;
  hasher.field("image", base.reference);
  hasher.field("architecture", base.architecture->name);
  return hasher.finish();
}

std::vector<lock::Package> pin_base_image(const spec::BaseImage& base, Context& context) {
  const oci::Platform platform{std::string(base.architecture->oci_architecture),
                               std::string(base.architecture->oci_variant)};
  oci::Registry registry(oci::Reference::parse(base.reference), context.downloads.fetcher().settings());
  const auto image = oci::pin_image(registry, platform);
  const auto config = Json::parse(read_file(context.downloads.fetch(image.config)), nullptr, false);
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

}  // namespace rootsmith::packages
