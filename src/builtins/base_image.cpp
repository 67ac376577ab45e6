#include "builtins/base_image.hpp"

#include <fmt/format.h>

#include "base/documents.hpp"
#include "base/error.hpp"
#include "builtins/parameters.hpp"

namespace rootsmith::builtins {
namespace {

// Docker's media types have other names for the same bytes.
std::string oci_layer_type(const std::string& given) {
  const std::string tar = "application/vnd.oci.image.layer.v1.tar";
  if (given.ends_with("gzip")) return tar + "+gzip";
  if (given.ends_with("zstd")) return tar + "+zstd";
  if (given.ends_with("tar")) return tar;
  throw Error("the base image has a layer of the unknown type " + given, "Choose another base.");
}

}  // namespace

Base read_base(const tree::Tree& blobs, const tree::Contents& contents) {
  const auto blob = [&](const std::string& name) {
    if (const auto* entry = blobs.find(name)) return entry->content;
    throw Error("the lock lacks the base image's " + name, "Run 'rootsmith lock SPEC --update base'.");
  };
  const auto config = parse_json(contents.read_text(blob("config").digest));
  const auto layers = parse_json(contents.read_text(blob("image").digest)).at("layers");
  Base base{.settings = config.value("config", Json::object())};
  for (std::size_t i = 0; i < layers.size(); ++i) {
    base.layers.push_back({.compressed = blob(fmt::format("layer-{:03}", i + 1)),
                           .diff_id = oci::parse_digest(config.at("rootfs").at("diff_ids").at(i)),
                           .comment = "base",
                           .media_type = oci_layer_type(layers[i].at("mediaType"))});
  }
  return base;
}

oci::Config config_over_base(const Context& context) {
  auto config = config_from(context.parameters.at("config"));
  for (const auto& name : context.words("end_with_identity")) {
    const auto& identity = context.inputs.at("identity").entries().at("identity");
    config.env.at(name) += context.contents.read_text(identity.content.digest);
  }
  if (!context.inputs.contains("base")) return config;
  return oci::inherit(config, read_base(context.inputs.at("base"), context.contents).settings);
}

}  // namespace rootsmith::builtins
