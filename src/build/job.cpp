#include "build/job.hpp"

#include "base/progress.hpp"
#include "build/clashes.hpp"
#include "build/release_version.hpp"
#include "tree/folder.hpp"

namespace rootsmith::build {

void set_release_version(std::vector<Job>& jobs, const std::string& version) {
  if (version.empty()) return;
  if (!is_version(version))
    throw UsageError("--release-version " + version + ": this is no version",
                     "Use letters, digits and '._+~-', as in 1.2.0.");
  if (std::ranges::none_of(jobs, [](const Job& job) { return job.spec.release || job.spec.wheels; }))
    throw UsageError("--release-version needs a spec with a 'release' or a 'wheels' section");
  for (auto& job : jobs) {
    if (job.spec.release) job.spec.release->version = version_in_tag(version);
    if (job.spec.wheels) job.spec.wheels->version = version_in_tag(version);
  }
}

std::vector<Job> prepare_jobs(const Strings& specs, packages::LockPolicy policy, store::Store& store,
                              store::Downloads& downloads) {
  std::vector<Job> jobs;
  for (auto& spec : load_with_own_outputs(specs)) {
    if (spec.is_target_name) progress::note(spec.name + ": " + spec.description);
    jobs.push_back({std::move(spec), {}, downloads.fetcher().settings()});
  }
  for (auto& job : jobs) job.lock = packages::lock_for_build(job.spec, policy, store, downloads);
  return jobs;
}

PlannedBuild plan_job(const Job& job, const Strings& only, const LocalFiles& local, store::Store& store) {
  const auto [graph, files_read] = plan::plan_build(job.spec, job.lock, local.trees, only);
  store_local_trees(graph.targets(), local.trees, store);
  PlannedBuild build{job.spec, job.lock, graph, local.document, local.build_root, local.trees.embedded};
  for (const auto& [place, all] : local.trees.needs) {
    auto& listed =
        build.dependencies[place == "wheels" ? action::OutputKind::wheels : action::OutputKind::release];
    for (const auto& needs : all)
      listed.insert(listed.end(), needs.dependencies.begin(), needs.dependencies.end());
  }
  // The spec's own patches and recipes are among its local files already.
  for (const auto& file : files_read) {
    for (const fs::path folder : {"recipes", "patches"}) {
      if (const auto below = file.lexically_relative(shipped_path(folder)); *below.begin() != "..")
        build.embedded.put((folder / below).string(),
                           tree::Entry::file(tree::read_entry(file, store).content));
    }
  }
  return build;
}

void require_outputs(const PlannedBuild& build, const Strings& only) {
  if (!build.graph.outputs.empty()) return;
  throw spec::Location{build.spec.file, 1}.error(
      "this spec has no " + (only.empty() ? "output" : join(only, " or ")) + " to build",
      "A sysroot needs a sysroot section, a toolchain a compiler or a tool, a rootfs or an image a "
      "rootfs section, a release a release section, and wheels a wheels section.");
}

PlannedBuild plan_job(const Job& job, const Strings& only, store::Store& store) {
  auto build = plan_job(job, only, read_local_files(job.spec, only, job.network, store), store);
  require_outputs(build, only);
  return build;
}

std::vector<PlannedBuild> plan_jobs(const std::vector<Job>& jobs, const Strings& only, store::Store& store) {
  std::vector<PlannedBuild> builds;
  for (const auto& job : jobs) builds.push_back(plan_job(job, only, store));
  return builds;
}

std::vector<StepPtr> targets_of(const std::vector<PlannedBuild>& builds) {
  std::vector<StepPtr> all;
  for (const auto& build : builds) std::ranges::copy(build.graph.targets(), std::back_inserter(all));
  return all;
}

}  // namespace rootsmith::build
