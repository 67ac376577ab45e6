#include "recipes/base_image.hpp"

#include <fmt/format.h>

#include "oci/whiteouts.hpp"
#include "packages/base_image.hpp"
#include "tree/folder.hpp"

namespace rootsmith::recipes {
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

StepPtr base_blobs_step(Inputs& inputs) {
  if (!inputs.spec.base) return nullptr;
  const auto& pins = inputs.locked(packages::base_section);
  steps::Step step{.name = inputs.step_name("base image"), .definition = {{"base image", 1}}};
  for (const auto& pin : pins) step.downloads.push_back(pin.download);
  step.run = [pins](steps::Context& context) {
    tree::Tree blobs;
    for (std::size_t i = 0; i < pins.size(); ++i) {
      blobs.put(pins[i].name, tree::read_entry(context.downloads[i], context.store));
    }
    return blobs;
  };
  return inputs.once("base blobs", steps::make_step(std::move(step)));
}

StepPtr base_root_step(Inputs& inputs) {
  if (!inputs.spec.base) return nullptr;
  const auto run = [](steps::Context& context) {
    tree::Tree system;
    for (const auto& layer : read_base(context.input("blobs"), context.store).layers) {
      context.store.verify(layer.compressed.digest);
      oci::apply_layer(system, context.store.blob_path(layer.compressed.digest), context.store);
    }
    return system;
  };
  return inputs.once("base root", steps::make_step({.name = inputs.step_name("unpack base image"),
                                                    .definition = {{"base root", 1}},
                                                    .inputs = {{"blobs", base_blobs_step(inputs)}},
                                                    .run = run}));
}

StepPtr over_base(Inputs& inputs, const StepPtr& files) {
  if (!inputs.spec.base) return files;
  const auto run = [](steps::Context& context) {
    auto system = context.input("base");
    const auto added = context.input("files");
    for (const auto& [path, entry] : added.entries()) {
      // The base's folders keep their modes and owners.
      if (entry.kind != tree::Kind::directory || system.follow(path) == nullptr) system.put(path, entry);
    }
    return system;
  };
  return steps::make_step({.name = inputs.step_name("packages over the base"),
                           .definition = {{"over base", 1}},
                           .inputs = {{"base", base_root_step(inputs)}, {"files", files}},
                           .run = run});
}

Base read_base(const tree::Tree& blobs, const tree::Contents& contents) {
  const auto blob = [&](const std::string& name) {
    if (const auto* entry = blobs.find(name)) return entry->content;
    throw Error("the lock lacks the base image's " + name, "Run 'rootsmith lock SPEC --update base'.");
  };
  const auto config = Json::parse(contents.read_text(blob("config").digest));
  const auto layers = Json::parse(contents.read_text(blob("image").digest)).at("layers");
  Base base{.settings = config.value("config", Json::object())};
  for (std::size_t i = 0; i < layers.size(); ++i) {
    base.layers.push_back({.compressed = blob(fmt::format("layer-{:03}", i + 1)),
                           .diff_id = oci::parse_digest(config.at("rootfs").at("diff_ids").at(i)),
                           .comment = "base",
                           .media_type = oci_layer_type(layers[i].at("mediaType"))});
  }
  return base;
}

}  // namespace rootsmith::recipes
