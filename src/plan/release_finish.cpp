#include "plan/release_finish.hpp"

#include "plan/runtimes.hpp"

namespace rootsmith::plan {
namespace {

Strings if_set(bool flag) { return recipe::word_or_none(flag ? "true" : ""); }

// Bundled libraries go into a folder of the package's own, as two packages cannot both have the same file in
// /usr/lib.
Strings private_folder(const spec::Spec& spec) {
  return recipe::word_or_none(spec.release->is_installed() ? spec.base_name : "");
}

StepPtr with_changes(Planner& planner, const std::string& what, const StepPtr& files,
                     const StepPtr& changes) {
  return planner.steps.add(builtin_step(what, "apply-changes", {}, {{"files", files}, {"changes", changes}}),
                           planner.spec.release->where);
}

StepPtr changes_for(Planner& planner, const StepPtr& files, const Toolchain& toolchain) {
  const auto& spec = planner.spec;
  std::vector<Piece> tools{{toolchain.tools, "toolchain"}, {toolchain.sysroot, "toolchain"}};
  for (const auto& [name, library] : toolchain.libraries) tools.push_back({library.files, "libraries"});
  // If the spec names no systems, the sysroot stands for what customers have.
  const auto use = planner.recipes.use(
      "release", {{"BUNDLE", if_set(spec.release->bundle)},
                  {"SPLIT_DEBUG", if_set(spec.release->split_debug)},
                  {"SHARED_RUNTIMES", if_set(spec.has_shared_runtimes())},
                  {"PRIVATE_FOLDER", private_folder(spec)},
                  {"PROVIDED", spec.systems.empty() ? Strings{"*"} : customers_libraries(spec)}});
  return planner.recipes.step(use.at_step("install"),
                              {.toolchain = planner.steps.compose("tools to finish the release", tools),
                               .collected = linked_files(planner, "the collected release", files)});
}

}  // namespace

Strings customers_libraries(const spec::Spec& spec) {
  auto provided = spec.installed;
  if (spec.systems.empty()) return provided;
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

StepPtr linked_files(Planner& planner, const std::string& what, const StepPtr& files) {
  return planner.steps.add(
      builtin_step("programs and libraries of " + what, "linked-files", {}, {{"files", files}}));
}

Finished plan_finish(Planner& planner, const StepPtr& collected, const std::optional<Toolchain>& toolchain) {
  const auto& release = *planner.spec.release;
  Finished finished{collected};
  if (release.bundle || release.split_debug) {
    const auto changes = changes_for(planner, collected, toolchain.value());
    finished.files = with_changes(planner, "the finished release", collected, changes);
    if (release.split_debug)
      finished.debug = planner.steps.compose("the release's debug data", {{changes, "", "debug"}});
  }
  if (!toolchain || own_runtimes(planner).empty()) return finished;
  const auto added =
      runtimes_for(planner, "the release", finished.files, *toolchain, private_folder(planner.spec));
  finished.files = with_changes(planner, "the release with its runtimes", finished.files, added);
  return finished;
}

}  // namespace rootsmith::plan
