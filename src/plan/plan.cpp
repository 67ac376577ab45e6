#include "plan/plan.hpp"

#include "derive/derive.hpp"
#include "plan/image.hpp"
#include "plan/release.hpp"
#include "plan/rootfs.hpp"
#include "plan/runtimes.hpp"
#include "plan/wheels.hpp"

namespace rootsmith::plan {
namespace {

using action::Output;
using action::OutputKind;

// Everything that can be built from the spec's sections.
struct Products {
  explicit Products(Planner& planner) {
    const auto plain = plan_sysroot(planner);
    system = plain.whole;
    checks = sysroot_checks = plain.checks;
    if (planner.spec.has_toolchain()) {
      toolchain = plan_toolchain(planner, plain);
      checks.insert(checks.end(), toolchain->checks.begin(), toolchain->checks.end());
      for (auto* all : {&checks, &sysroot_checks})
        all->insert(all->end(), toolchain->library_tests.begin(), toolchain->library_tests.end());
    }
    sysroot = toolchain ? toolchain->plain_sysroot : plain.whole;
    if (!planner.spec.rootfs) return;
    rootfs = plan_rootfs(planner);
    image = plan_image(planner, rootfs, toolchain);
  }

  // The sysroot without the spec's libraries, and with them.
  StepPtr system;
  StepPtr sysroot;
  std::vector<StepPtr> sysroot_checks;
  std::optional<Toolchain> toolchain;
  // The checks of the sysroot and of the toolchain.
  std::vector<StepPtr> checks;
  StepPtr rootfs;
  std::optional<Image> image;
  // The plans of the release and of the wheels.
  std::vector<Release> projects;
};

Output tarball(Planner& planner, const std::string& name, const StepPtr& files,
               const std::vector<StepPtr>& checks = {}) {
  Json parameters{{"compression", "zstd"}};
  // cc1, cc1plus and lto1 are much alike and up to 50 MB each, so a window that spans them compresses far
  // better.
  if (name == "toolchain") parameters["window_log"] = 26;
  return {.kind = action::parse_output_kind(name).value(),
          .name = name,
          .file = planner.spec.name + "-" + name + ".tar.zst",
          .step = planner.steps.add(builtin_step("pack " + name, "pack", parameters, {{"files", files}})),
          .checks = checks};
}

Output image_archive(Planner& planner, const Products& products) {
  const auto& layout = products.image->layout;
  return {OutputKind::image,
          "image",
          planner.spec.name + "-image.tar",
          planner.steps.add(builtin_step("pack image", "pack-image", {}, {{"files", layout}})),
          planner.steps.add(
              builtin_step("image digest", "select", {{"include", "index.json"}}, {{"files", layout}})),
          products.checks};
}

std::vector<Output> all_outputs(Planner& planner, const Products& products) {
  const auto& spec = planner.spec;
  std::vector<Output> outputs;
  if (spec.sysroot) outputs.push_back(tarball(planner, "sysroot", products.sysroot, products.sysroot_checks));
  if (const auto& toolchain = products.toolchain) {
    const auto folder =
        planner.steps.compose("toolchain", {{toolchain->tools, spec.name}, {toolchain->sysroot, spec.name}});
    outputs.push_back(tarball(planner, "toolchain", folder, products.checks));
    for (const auto& [name, library] : toolchain->own_tarballs) {
      auto files = library.files;
      if (const auto added = library.is_for_host ? nullptr : runtimes_for(planner, name, files, *toolchain))
        files = planner.steps.compose(name + " with its runtimes",
                                      {{added, "", "beside"}, {files}, {added, "", "files"}});
      outputs.push_back(tarball(planner, name, files, library.checks));
    }
  }
  if (spec.rootfs) {
    outputs.push_back(tarball(planner, "rootfs", products.rootfs));
    outputs.push_back(image_archive(planner, products));
  }
  for (const auto& project : products.projects)
    outputs.insert(outputs.end(), project.outputs.begin(), project.outputs.end());
  return outputs;
}

void keep_only(std::vector<Output>& outputs, const Strings& only) {
  const Strings kinds{"sysroot", "toolchain", "rootfs", "image", "library", "release", "wheels"};
  for (const auto& name : only) {
    if (std::ranges::count(kinds, name) + std::ranges::count(outputs, name, &Output::name) == 0)
      throw UsageError("--only " + name + ": there is no such output",
                       "Choose from " + join(kinds, ", ") + ".");
  }
  std::erase_if(outputs, [&](const Output& output) { return !is_wanted(output.name, only); });
}

// A step that is found in a cache does not wait for its checks, so the output has to ask for them itself.
void add_inner_checks(Output& output) {
  auto targets = output.checks;
  targets.push_back(output.step);
  for (const auto* step : in_order(targets)) {
    for (const auto& check : step->after) {
      if (std::ranges::count(output.checks, check) == 0) output.checks.push_back(check);
    }
  }
}

void add_reports(Planner& planner, const Products& products, const Output& output,
                 std::map<std::string, StepPtr>& reports) {
  if (products.toolchain) {
    for (const auto& [family, trial] : products.toolchain->trials) {
      if (std::ranges::count(output.checks, trial) > 0) reports["trial " + family] = trial;
    }
  }
  if (output.kind == OutputKind::image && products.image->sdk_offers)
    reports[std::string(recipe::spellings::sdk.layer) + " sdk"] = products.image->sdk_offers;
  for (const auto& project : products.projects) {
    if (!project.held.contains(output.name)) continue;
    reports["held by " + output.name] = project.held.at(output.name);
    if (project.licences) reports["dependencies of " + std::string(name_of(output.kind))] = project.licences;
  }
  if (output.name == "rootfs" || output.name == "image")
    reports["inventory"] = plan_inventory(planner, products.rootfs);
  for (const auto& [section, roles] : roles_in(output)) {
    if (planner.pins.patches_of(section) != nullptr) {
      reports["fixes " + section] =
          planner.steps.add(builtin_step("fixes of " + section, "select", {{"include", Strings{"fixes"}}},
                                         {{"files", planner.recipes.patched(section)}}));
    }
    // Debian's indexes name no licence.
    if ((section != "sysroot" && section != "rootfs") || !planner.spec.package_sets.contains(section))
      continue;
    const auto& locked = planner.pins.of(section);
    if (std::ranges::count(locked, lock::Format::deb, &lock::Package::format) == 0) continue;
    reports["licences " + section] = planner.steps.add(
        planner.pins.over_packages("licences of " + section + " packages", "licences", {}, section, locked));
  }
}

}  // namespace

tree::Tree LocalTrees::all() const {
  auto whole = packed;
  whole.overlay(embedded);
  return whole;
}

bool is_wanted(const std::string& output, const Strings& only) {
  return only.empty() || std::ranges::count(only, output) > 0 ||
         std::ranges::count(only, output.substr(0, output.find('-'))) > 0;
}

Plan plan_build(const spec::Spec& spec, const lock::Lock& lock, const LocalTrees& local,
                const Strings& only) {
  Planner planner(spec, lock, local);
  Products products(planner);
  if (products.image) {
    const ReleaseGround ground{*products.image, products.toolchain, products.rootfs,
                               spec.sysroot ? products.system : nullptr, products.checks};
    if (spec.release) products.projects.push_back(plan_release(planner, ground));
    if (spec.wheels) products.projects.push_back(plan_wheels(planner, ground));
  }
  action::Graph graph{all_outputs(planner, products)};
  keep_only(graph.outputs, only);
  if (graph.outputs.empty()) return {};
  for (auto& output : graph.outputs) {
    add_inner_checks(output);
    add_reports(planner, products, output, graph.reports);
  }
  if (spec.sysroot && spec.sysroot->derive_glibc) {
    graph.reports["derived glibc"] =
        planner.steps.add(builtin_step("report of the derived glibc", "select",
                                       {{"include", derive::report_file}}, {{"files", products.sysroot}}));
  }
  if (!local.packed.empty()) {
    const auto files = planner.steps.local("local folders", "");
    graph.outputs.emplace_back(tarball(planner, "source", files)).detail = files;
  }
  return {graph, planner.recipes.files_read()};
}

std::vector<StepPtr> plan_audit_inputs(const spec::Spec& spec, const lock::Lock& lock,
                                       const LocalTrees& local) {
  Planner planner(spec, lock, local);
  const Products products(planner);
  auto steps = products.toolchain ? products.toolchain->allowed_libraries : std::vector<StepPtr>();
  steps.insert(steps.begin(), products.system);
  return steps;
}

action::Output plan_installation(const spec::Spec& spec, const lock::Lock& lock, const LocalTrees& local) {
  Planner planner(spec, lock, local);
  const Products products(planner);
  const auto& toolchain = products.toolchain.value();
  Output output{
      .step = planner.steps.compose("toolchain to install", {{toolchain.tools}, {toolchain.sysroot}}),
      .checks = products.checks};
  add_inner_checks(output);
  return output;
}

Step plan_shell(const spec::Spec& spec, const lock::Lock& lock, const LocalTrees& local) {
  Planner planner(spec, lock, local);
  const Products products(planner);
  auto step = step_in_image(planner, "run", *products.image, {.workdir = "/workspace"});
  step.after = products.checks;
  return step;
}

}  // namespace rootsmith::plan
