#include "plan/release.hpp"

#include "plan/audits.hpp"
#include "plan/holdings.hpp"
#include "plan/release_finish.hpp"
#include "plan/release_packages.hpp"
#include "plan/release_test.hpp"

namespace rootsmith::plan {
namespace {

StepPtr collected(Planner& planner, const StepPtr& build) {
  const auto& release = *planner.spec.release;
  const auto chosen = planner.steps.add(builtin_step(
      "files of the release", "select",
      {{"include", release.collect}, {"exclude", Strings{link_records_folder}}}, {{"files", build}}));
  return planner.steps.add(
      builtin_step("collect the release", "collect", {{"patterns", release.collect}, {"root", release.root}},
                   {{"files", chosen}}),
      release.where);
}

StepPtr recorded_build(Planner& planner, const Project& project, const ReleaseGround& ground) {
  const auto& release = *planner.spec.release;
  action::Command command{.arguments = {"/bin/sh", "-ec", release.command},
                          .environment = release_environment(planner),
                          .result = "workspace",
                          .collect = release.collect,
                          .keeps_modes = true};
  append(command.collect, release.artifacts);
  return planner.steps.add(project_build(planner, "release build", project, ground, command),
                           planner.spec.release->where);
}

void add_packages(Planner& planner, const Project& project, const ReleaseGround& ground, const StepPtr& build,
                  Release& planned) {
  const auto finished = plan_finish(planner, collected(planner, build), ground.toolchain);
  std::vector named{build};
  if (ground.toolchain)
    named.insert(named.end(), ground.toolchain->allowed_libraries.begin(),
                 ground.toolchain->allowed_libraries.end());
  const std::vector checks{audit_release(planner, finished.files, ground.system, named)};
  const auto test = plan_release_test(planner, ground, finished.files, checks);
  const auto holdings = plan_holdings(planner, "the release", finished.files, build, project, ground);
  planned.outputs = plan_packages(planner, finished, holdings, checks);
  for (auto& output : planned.outputs) {
    // The test is a check and not an input, so that the packages can be written while it runs.
    if (test) output.checks.push_back(test);
    if (!output.name.ends_with("debug"))
      planned.held[output.name] = list_of_held(planner, "the release", holdings);
  }
}

void add_artifacts(Planner& planner, const Project& project, const ReleaseGround& ground,
                   const StepPtr& build, Release& planned) {
  const auto& release = *planner.spec.release;
  const auto files = planner.steps.add(
      builtin_step("artifacts", "artifacts",
                   {{"patterns", release.artifacts}, {"exclude", link_records_folder}}, {{"files", build}}),
      release.where);
  planned.outputs.push_back(
      {.kind = action::OutputKind::release, .name = "release-artifacts", .step = files});
  planned.held["release-artifacts"] = list_of_held(
      planner, "an artifact", plan_holdings(planner, "an artifact", files, build, project, ground));
}

}  // namespace

std::string release_version(const Planner& planner) {
  return planner.local_files.version.empty() ? planner.spec.release->version : planner.local_files.version;
}

std::string release_name(const Planner& planner) {
  const auto version = release_version(planner);
  return planner.spec.name + (version.empty() ? "" : "-" + version);
}

std::map<std::string, std::string> release_environment(const Planner& planner) {
  auto all = planner.spec.release->env;
  all.insert({{"ROOTSMITH_NAME", planner.spec.name},
              {"ROOTSMITH_VERSION", release_version(planner)},
              {"ROOTSMITH_COMMIT", planner.local_files.commit}});
  return all;
}

Release plan_release(Planner& planner, const ReleaseGround& ground) {
  const auto project = plan_project(planner, planner.spec.release->source);
  const auto build = recorded_build(planner, project, ground);
  Release planned{.licences = project.licences};
  if (!planner.spec.release->collect.empty()) add_packages(planner, project, ground, build, planned);
  if (!planner.spec.release->artifacts.empty()) add_artifacts(planner, project, ground, build, planned);
  return planned;
}

}  // namespace rootsmith::plan
