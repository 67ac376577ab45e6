#include "plan/image.hpp"

#include <fmt/format.h>

#include "builtins/parameters.hpp"
#include "plan/rootfs.hpp"
#include "spec/recipe_variables.hpp"
#include "tree/path.hpp"

namespace rootsmith::plan {
namespace {

constexpr unsigned package_layers = 4;

class ImagePlan {
 public:
  ImagePlan(Planner& planner, const StepPtr& rootfs)
      : planner_(planner),
        spec_(planner.spec),
        wanted_(spec_.image.value_or(spec::Image{})),
        compression_(builtins::compression_name(wanted_.zstd ? archives::Compression::zstd
                                                             : archives::Compression::gzip)),
        config_{image_platform(spec_), wanted_.env,  wanted_.labels, wanted_.entrypoint,
                wanted_.cmd,           wanted_.user, wanted_.workdir},
        root_{{rootfs}} {
    auto cut = cut_step("cut the rootfs into layers", rootfs);
    cut.guesses = guess_layers();
    if (spec_.base) cut.action.inputs["base"] = base_root(planner);
    const auto layers = planner.steps.add(std::move(cut));
    const bool only_base = spec_.base && planner.pins.of("rootfs").empty();
    for (unsigned layer = only_base ? package_layers : 0; layer <= package_layers; ++layer) {
      add_layer(layer < package_layers ? fmt::format("packages {}", layer + 1) : "configuration",
                {{layers, "", std::to_string(layer)}});
    }
  }

  void add_toolchain(const Toolchain& toolchain) {
    const auto place = toolchain_place(spec_);
    std::vector<Piece> tools{{toolchain.tools, place}};
    auto facts = variables_of(spec_, planner_.recipes.use("toolchain"));
    std::string folders;
    for (const auto& folder : facts["IMAGE_PATH"]) folders += fmt::format("/{}/{}:", place, folder);
    const auto login =
        planner_.recipes.use("toolchain", {{"PLACE", {"/" + place}}, {"PATH_PREFIX", {folders}}})
            .at_step("login");
    if (planner_.recipes.recipe(login).root["steps"][login.step])
      tools.push_back({planner_.recipes.step(login)});
    root_.insert(root_.end(), tools.begin(), tools.end());
    add_layer("toolchain", tools);
    add_layer("sysroot", {root_.emplace_back(Piece{toolchain.sysroot, place})});
    config_.path_prefix += folders;
    const auto environment = toolchain_environment(planner_, "/" + place);
    for (const auto& name : facts["ENDS_WITH_IDENTITY"]) {
      if (environment.contains(name) && !config_.env.contains(name)) end_with_identity_.push_back(name);
    }
    if (!end_with_identity_.empty()) {
      identity_ = planner_.steps.compose(
          "toolchain's identity", {{toolchain.sysroot, "identity", spec_.target->triple + "/identity"}});
    }
    config_.env.insert(environment.begin(), environment.end());
  }

  // Returns Image::sdk_offers.
  StepPtr add_sdk(const recipe::Use& use) {
    const std::string layer = recipe::spellings::sdk.layer;
    const auto& prefix = spec_.package_sets.at(use.section).prefix;
    add_layer(layer,
              {root_.emplace_back(Piece{planner_.pins.package_set(use.section), tree::normalize(prefix)})});
    config_.path_prefix += prefix + "/bin:";
    config_.env.merge(variables_of(spec_, use).expand_map(planner_.recipes.recipe(use).root["environment"]));
    const auto main = variables_of(spec_, use).fill("@MAIN_PACKAGE@", use.where);
    const auto& locked = planner_.pins.of(use.section);
    const auto pin = std::ranges::find(locked, main, &lock::Package::name);
    if (pin == locked.end())
      throw use.where.error(fmt::format("{} lacks the package {}", recipe::spellings::sdk.key, main),
                            "Add it.");
    const auto version =
        builtin_step(layer + "'s version", "write", {{"files", {{"version", {{"text", pin->version}}}}}});
    return planner_.steps.compose("report of " + layer, {{planner_.recipes.step(use.at_step("offers"))},
                                                         {planner_.steps.add(version)}});
  }

  Image finish() {
    if (!spec_.base) {
      config_.env.emplace("PATH", config_.path_prefix + oci::default_path);
      if (config_.cmd.empty() && config_.entrypoint.empty()) config_.cmd = {"/bin/sh"};
    }
    auto& steps = planner_.steps;
    const auto base = layout_inputs_["base"] = base_blobs(planner_);
    layout_inputs_["identity"] = identity_;
    Json settings{{"config", builtins::config_json(config_)}};
    if (identity_) settings["end_with_identity"] = end_with_identity_;
    Json layout{{"name", spec_.name}, {"layers", comments_}, {"compression", compression_}};
    layout.update(settings);
    return {steps.compose("image root", root_),
            steps.add(builtin_step("image environment", "image-environment", settings,
                                   {{"base", base}, {"identity", identity_}})),
            steps.add(builtin_step("image", "image-layout", layout, layout_inputs_))};
  }

 private:
  Step cut_step(const std::string& what, const StepPtr& rootfs) {
    auto cut = planner_.pins.over_packages(what, "cut-layers", {{"count", package_layers}}, "rootfs",
                                           planner_.pins.of("rootfs"));
    cut.action.inputs["rootfs"] = rootfs;
    return cut;
  }

  // Scripts change few of the files that packages ship, so most layers can be compressed while they run.
  std::vector<StepPtr> guess_layers() {
    const auto rootfs = guess_rootfs(planner_);
    if (!rootfs) return {};
    const auto layers = planner_.steps.add(cut_step("guess at the layers", rootfs));
    std::vector<StepPtr> packed;
    for (unsigned layer = 0; layer < package_layers; ++layer)
      packed.push_back(pack_layer(fmt::format("guess {}", layer + 1), {{layers, "", std::to_string(layer)}}));
    return packed;
  }

  StepPtr pack_layer(const std::string& comment, const std::vector<Piece>& pieces) {
    // The layer's files are a step of their own, so that an unchanged layer is not compressed again.
    auto files = compose_step("files of layer " + comment, pieces);
    files.group = "gather layers";
    auto layer = builtin_step("layer " + comment, "pack", {{"compression", compression_}},
                              {{"files", planner_.steps.add(files)}});
    layer.group = "compress layers";
    return planner_.steps.add(layer);
  }

  void add_layer(const std::string& comment, const std::vector<Piece>& pieces) {
    layout_inputs_[comment] = pack_layer(comment, pieces);
    comments_.push_back(comment);
  }

  Planner& planner_;
  const spec::Spec& spec_;
  spec::Image wanted_;
  std::string compression_;
  oci::Config config_;
  std::vector<Piece> root_;
  Strings comments_;
  Strings end_with_identity_;
  StepPtr identity_;
  std::map<std::string, StepPtr> layout_inputs_;
};

}  // namespace

oci::Platform image_platform(const spec::Spec& spec) {
  return {spec.rootfs->architecture->oci_architecture, spec.rootfs->architecture->oci_variant};
}

Image plan_image(Planner& planner, const StepPtr& rootfs, const std::optional<Toolchain>& toolchain) {
  ImagePlan plan(planner, rootfs);
  if (toolchain) plan.add_toolchain(*toolchain);
  const auto offers = planner.spec.sdk ? plan.add_sdk(*planner.spec.sdk) : nullptr;
  auto image = plan.finish();
  image.sdk_offers = offers;
  return image;
}

Step step_in_image(Planner& planner, const std::string& what, const Image& image, action::Command command) {
  command.environment_input = "environment";
  auto step = step_in_system(planner, what, {.step = image.root, .ships = false}, std::move(command));
  step.action.inputs["environment"] = image.environment;
  step.tools.insert("environment");
  planner.recipes.launch_from(step, toolchain_place(planner.spec));
  return step;
}

}  // namespace rootsmith::plan
