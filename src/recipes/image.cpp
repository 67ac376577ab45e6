#include "recipes/image.hpp"

#include <fmt/format.h>

#include "oci/whiteouts.hpp"
#include "recipes/base_image.hpp"
#include "recipes/compilers.hpp"
#include "recipes/llvm_sdk.hpp"
#include "steps/job_server.hpp"

namespace rootsmith::recipes {
namespace {

// A package's layer follows from its name alone, so changing one leaves the other layers as they were.
constexpr unsigned package_layers = 4;

struct LayerStep {
  StepPtr step;
  std::string comment;
};

// Folder N holds the files that the packages of layer N shipped, and the last folder all else.
// What a base image has already is in none.
StepPtr partition_step(Inputs& inputs, const StepPtr& rootfs) {
  const auto& locked = inputs.locked("rootfs");
  auto step = inputs.over_packages("cut the rootfs into layers", "rootfs", locked);
  step.inputs["rootfs"] = rootfs;
  if (inputs.spec.base) step.inputs["base"] = base_root_step(inputs);
  step.definition = {{"partition", package_layers}};
  step.run = [locked](steps::Context& context) {
    const auto system = context.input("rootfs");
    std::map<std::string, unsigned> layer_of;
    for (const auto& [package, unpacked] : unpacked_inputs(context, locked)) {
      const auto data = unpacked.subtree("data");
      const unsigned layer = sha256(package.name).bytes[0] % package_layers;
      for (const auto& [path, entry] : data.entries()) {
        const auto place = system.resolve(path, false);
        const auto* present = place && entry.kind == tree::Kind::file ? system.find(*place) : nullptr;
        if (present != nullptr && *present == entry) layer_of.emplace(*place, layer);
      }
    }
    const auto base = context.input_or_empty("base");
    tree::Tree layers;
    for (unsigned layer = 0; layer <= package_layers; ++layer) {
      const auto belongs = [&](const std::string& path, const tree::Entry& entry) {
        if (const auto* below = base.find(path); below != nullptr && *below == entry) return false;
        const auto found = layer_of.find(path);
        return (found == layer_of.end() ? package_layers : found->second) == layer;
      };
      auto files = system.filter(belongs);
      if (layer == package_layers) oci::add_whiteouts(files, base, system, context.store);
      layers.overlay(files, std::to_string(layer));
    }
    return layers;
  };
  return steps::make_step(std::move(step));
}

LayerStep layer_step(Inputs& inputs, const std::string& comment, const steps::Part& part,
                     archives::Compression compression) {
  // Taken out first, so that an unchanged layer is not compressed again.
  auto files = *steps::compose_step(inputs.step_name("files of layer " + comment), {part});
  files.group = inputs.step_name("gather layers");
  const auto run = [compression](steps::Context& context) {
    const auto layer =
        oci::write_layer(context.input("files"), context.store, compression, context.jobs.count());
    tree::Tree result;
    result.put(layer.diff_id.hex(), tree::Entry::file(layer.compressed));
    return result;
  };
  return {steps::make_step(
              {.name = inputs.step_name("layer " + comment),
               .group = inputs.step_name("compress layers"),
               .definition = {{"layer", 1}, {"compressor", archives::compressor_version(compression)}},
               .inputs = {{"files", steps::make_step(files)}},
               .run = run}),
          comment};
}

oci::Config image_config(Inputs& inputs, const std::string& toolchain_path) {
  const auto& spec = inputs.spec;
  const auto& machine = *spec.rootfs->architecture;
  const auto wanted = spec.image.value_or(spec::Image{});
  oci::Config config{.platform = {std::string(machine.oci_architecture), std::string(machine.oci_variant)},
                     .env = wanted.env,
                     .labels = wanted.labels,
                     .entrypoint = wanted.entrypoint,
                     .cmd = wanted.cmd,
                     .user = wanted.user,
                     .workdir = wanted.workdir};
  if (spec.has_toolchain()) config.path_prefix = toolchain_path + "/bin:";
  if (spec.has_compiler()) {
    config.env.merge(tool_variables(spec, families_of(spec).front()));
    config.env.insert({{"ROOTSMITH_TOOLCHAIN", toolchain_path},
                       {"CMAKE_TOOLCHAIN_FILE", toolchain_path + "/toolchain.cmake"}});
  }
  if (spec.package_sets.contains("llvm-sdk")) {
    config.path_prefix += "/" + llvm_sdk_folder + "/bin:";
    config.env.merge(llvm_sdk_variables());
  }
  if (spec.base) return config;
  config.env.emplace("PATH", config.path_prefix + oci::default_path);
  if (config.cmd.empty() && config.entrypoint.empty()) config.cmd = {"/bin/sh"};
  return config;
}

StepPtr layout_step(Inputs& inputs, const oci::Config& config, const std::vector<LayerStep>& layers,
                    archives::Compression compression) {
  const auto& name = inputs.spec.name;
  steps::Step step{.name = inputs.step_name("image"),
                   .definition = {{"layout", 1},
                                  {"name", name},
                                  {"platform", {config.platform.architecture, config.platform.variant}},
                                  {"env", config.env},
                                  {"labels", config.labels},
                                  {"process", {config.entrypoint, config.cmd, config.user, config.workdir}}}};
  for (const auto& layer : layers) step.inputs[layer.comment] = layer.step;
  if (inputs.spec.base) {
    step.inputs["base"] = base_blobs_step(inputs);
    step.definition["path"] = config.path_prefix;
  }
  step.run = [=](steps::Context& context) {
    const auto base = context.input_or_empty("base");
    auto written = base.empty() ? std::vector<oci::Layer>() : read_base(base, context.store).layers;
    for (const auto& layer : layers) {
      const auto [diff_id, entry] = *context.input(layer.comment).entries().begin();
      written.push_back({entry.content, Digest::from_hex(diff_id), compression, layer.comment});
    }
    return oci::write_layout(name, over_base_config(config, base, context.store), written, context.store);
  };
  return steps::make_step(std::move(step));
}

}  // namespace

Image image_steps(Inputs& inputs, const StepPtr& rootfs, const std::optional<Toolchain>& toolchain) {
  const auto& spec = inputs.spec;
  const auto compression =
      spec.image && spec.image->zstd ? archives::Compression::zstd : archives::Compression::gzip;
  const auto place = "opt/" + spec.name;
  const auto partition = partition_step(inputs, rootfs);
  std::vector<LayerStep> layers;
  const bool only_base = spec.base && inputs.locked("rootfs").empty();
  for (unsigned layer = only_base ? package_layers : 0; layer <= package_layers; ++layer) {
    const auto comment = layer < package_layers ? fmt::format("packages {}", layer + 1) : "configuration";
    layers.push_back(layer_step(inputs, comment, {partition, "", std::to_string(layer)}, compression));
  }
  std::vector<steps::Part> root{{rootfs}};
  if (toolchain) {
    for (const auto& [comment, half] :
         {std::pair("toolchain", toolchain->tools), std::pair("sysroot", toolchain->sysroot)}) {
      root.push_back({half, place});
      layers.push_back(layer_step(inputs, comment, root.back(), compression));
    }
  }
  const auto sdk = spec.package_sets.contains("llvm-sdk") ? llvm_sdk_step(inputs) : nullptr;
  if (sdk) {
    root.push_back({sdk, llvm_sdk_folder});
    layers.push_back(layer_step(inputs, "llvm", root.back(), compression));
  }
  const auto config = image_config(inputs, "/" + place);
  return {config, steps::compose_step(inputs.step_name("image root"), root),
          layout_step(inputs, config, layers, compression), base_blobs_step(inputs),
          sdk ? llvm_sdk_offers_step(inputs, sdk) : nullptr};
}

oci::Config over_base_config(const oci::Config& config, const tree::Tree& base,
                             const tree::Contents& contents) {
  return base.empty() ? config : oci::inherit(config, read_base(base, contents).settings);
}

}  // namespace rootsmith::recipes
