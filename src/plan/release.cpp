#include "plan/release.hpp"

#include "plan/audits.hpp"
#include "plan/holdings.hpp"
#include "plan/runtimes.hpp"
#include "spec/recipe_variables.hpp"

namespace rootsmith::plan {
namespace {

StepPtr release_build(Planner& planner, const Image& image, const std::vector<StepPtr>& checks) {
  const auto& release = *planner.spec.release;
  action::Command command{.mounts = {{"workspace", "source"}},
                          .workdir = "/workspace",
                          .arguments = {"/bin/sh", "-ec", release.command},
                          .environment = release.env,
                          .result = "workspace",
                          .collect = release.collect,
                          .side_result = link_records_folder(planner),
                          .keeps_names = true};
  if (!command.side_result.empty()) {
    command.mounts.push_back({command.side_result});
    command.environment["ROOTSMITH_LINK_RECORDS"] = "/" + command.side_result;
  }
  auto build = step_in_image(planner, "release build", image, command);
  build.action.inputs["source"] = planner.steps.local("source", release.source.place);
  build.after = checks;
  return planner.steps.add(build);
}

StepPtr collected(Planner& planner, const StepPtr& build) {
  const auto& release = *planner.spec.release;
  const auto chosen = planner.steps.add(builtin_step(
      "files of the release", "select",
      {{"include", release.collect}, {"exclude", spec::word_or_none(link_records_folder(planner))}},
      {{"files", build}}));
  return planner.steps.add(
      builtin_step("collect the release", "collect", {{"patterns", release.collect}}, {{"files", chosen}}),
      release.where);
}

// Patterns for the sysroot's libraries that customers have. With no systems, the sysroot stands for them.
Strings provided_libraries(const spec::Spec& spec) {
  if (spec.systems.empty()) return {"*"};
  auto provided = spec.installed;
  const auto& machine = *spec.target->architecture;
  provided.push_back(fs::path(machine.loader).filename());
  for (const auto& library : spec.systems.front().platform_for(machine)->libraries) {
    const auto has_it = [&](const auto& system) {
      return system.platform_for(machine)->libraries.contains(library.first);
    };
    if (std::ranges::all_of(spec.systems, has_it)) provided.push_back(library.first);
  }
  return provided;
}

// "release" and "debug", as the recipe's script leaves them.
StepPtr finished(Planner& planner, const StepPtr& files, const Toolchain& toolchain) {
  const auto& spec = planner.spec;
  std::vector<Piece> tools{{toolchain.tools, "toolchain"}, {toolchain.sysroot, "toolchain"}};
  for (const auto& [name, library] : toolchain.libraries) tools.push_back({library.files, "libraries"});
  const auto if_set = [](bool flag) { return spec::word_or_none(flag ? "true" : ""); };
  const auto use =
      planner.recipes.use("release", {{"BUNDLE", if_set(spec.release->bundle)},
                                      {"SPLIT_DEBUG", if_set(spec.release->split_debug)},
                                      {"SHARED_RUNTIMES", if_set(spec.gcc && spec.gcc->shared_runtimes)},
                                      {"PROVIDED", provided_libraries(spec)}});
  return planner.recipes.step(
      use, {.toolchain = planner.steps.compose("tools to finish the release", tools), .collected = files});
}

}  // namespace

Release plan_release(Planner& planner, const Image& image, const std::optional<Toolchain>& toolchain,
                     const StepPtr& system, const std::vector<StepPtr>& checks) {
  const auto& release = *planner.spec.release;
  std::vector debug{release_build(planner, image, checks)};
  auto files = collected(planner, debug[0]);
  if (toolchain)
    debug.insert(debug.end(), toolchain->allowed_libraries.begin(), toolchain->allowed_libraries.end());
  StepPtr both;
  if (release.bundle || release.split_debug) {
    both = finished(planner, files, toolchain.value());
    files = planner.steps.compose("the finished release", {{both, "", "release"}});
  }
  if (const auto added = toolchain ? runtimes_for(planner, "the release", files, *toolchain) : nullptr)
    files = planner.steps.compose("the release with its runtimes", {{files}, {added, "", "files"}});
  Release planned;
  std::vector<Piece> whole;
  if (!link_records_folder(planner).empty()) {
    const auto holdings = plan_holdings(planner, {files, debug[0], system, image.root}, toolchain);
    whole.push_back({holdings, release.name, "beside"});
    planned.held =
        planner.steps.add(builtin_step("list of what the release holds", "select",
                                       {{"include", Strings{"held.json"}}}, {{"files", holdings}}));
  }
  const auto audit = audit_release(planner, files, system, debug);
  const auto after_audit = [&](const std::string& name, const std::vector<Piece>& pieces) {
    auto folder = compose_step(name, pieces);
    folder.after = {audit};
    return planner.steps.add(folder);
  };
  whole.push_back({files, release.name});
  planned.folders["release"] = after_audit("release", whole);
  if (release.split_debug)
    planned.folders["release-debug"] =
        after_audit("the release's debug data", {{both, release.name, "debug"}});
  return planned;
}

}  // namespace rootsmith::plan
