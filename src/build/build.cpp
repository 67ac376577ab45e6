#include "build/build.hpp"

#include <fmt/format.h>

#include "attest/manifest.hpp"
#include "base/place_error.hpp"
#include "build/earlier_outputs.hpp"
#include "build/export.hpp"
#include "build/last_build.hpp"

namespace rootsmith::build {
namespace {

void warn_of_libraries_above_floor(Built& built, const Json& report) {
  if (report.is_null()) return;
  for (const auto& library : report.at("above_floor").items()) {
    built.warnings.push_back(fmt::format("{}: the sysroot's {} needs more than glibc {}: {}", built.name,
                                         library.key(), report.at("floor").get<std::string>(),
                                         join(library.value(), ", ")));
  }
}

void warn_of_skipped_scripts(Built& built, const PlannedBuild& build, const action::Results& results,
                             const store::Store& store) {
  const auto inventory = build.report("inventory", "inventory.json", results, store);
  if (!inventory || build.spec.rootfs->configure) return;
  if (const Strings names = Json::parse(*inventory).at("with_scripts"); !names.empty()) {
    built.warnings.push_back(
        fmt::format("{}: these packages were only unpacked, so what their scripts make may be missing: {}",
                    build.spec.name, join(names, ", ")));
  }
}

// A release's command names its own artifacts, so only an artifact can clash with another output.
void refuse_shared_names(const Json& manifest, std::set<std::string>& written) {
  auto names = record_names(manifest["name"]);
  for (const auto& output : manifest["outputs"]) names.push_back(output["file"]);
  for (const auto& name : names) {
    if (written.insert(name).second) continue;
    throw UsageError(fmt::format("{}: two outputs are named {}", manifest["name"].get<std::string>(), name),
                     "Have the command put $ROOTSMITH_NAME in the name of each artifact.");
  }
}

}  // namespace

std::vector<Built> build_outputs(const std::vector<Job>& jobs, const BuildOptions& options,
                                 store::Store& store, store::Downloads& downloads) {
  const auto place = "-o " + options.folder.string();
  at_place(place, [&] {
    fs::create_directories(options.folder);
    // Find out now that the folder cannot be written, and not after an hour's build.
    const AtomicFile trial(options.folder);
  });
  std::vector<PlannedBuild> builds;
  std::vector<Built> built;
  std::optional<LastBuild> last;
  const auto plan_all = [&] {
    builds.clear();
    std::vector<PlanInputs> inputs;
    for (const auto& job : jobs) {
      const auto only = with_current_outputs(job, options.only, options.folder, store);
      inputs.push_back({job, only, read_local_files(job.spec, only, job.network, store)});
    }
    if (auto current = last.emplace(inputs, options, store).if_current()) {
      built = std::move(*current);
      return std::vector<StepPtr>();
    }
    for (const auto& [job, only, local] : inputs)
      require_outputs(builds.emplace_back(plan_job(job, only, local, store)), only);
    return targets_of(builds);
  };
  const auto export_all = [&](const execute::Outcome& outcome) {
    if (builds.empty()) {
      AtomicFile::remove_abandoned(options.folder);
      for (const auto& each : built) std::ranges::for_each(each.warnings, progress::warn);
      return;
    }
    built.clear();
    std::set<std::string> written;
    for (const auto& build : builds) {
      auto& result = built.emplace_back(
          Built{.name = build.spec.name, .failure = failure_among(build.graph.targets(), outcome)});
      if (!result.failure.empty()) continue;
      const auto manifest = make_manifest(build, outcome.results, store);
      refuse_shared_names(manifest, written);
      at_place(place, [&] {
        set_aside_other_outputs(manifest, options.folder);
        result.files = export_outputs(build, manifest, outcome.results, options.folder, store);
      });
      warn_of_skipped_scripts(result, build, outcome.results, store);
      warn_of_libraries_above_floor(result, manifest.value("derived_glibc", Json()));
      std::ranges::for_each(result.warnings, progress::warn);
    }
    last->note(targets_of(builds), built);
  };
  run_targets(plan_all, export_all, options, store, downloads);
  return built;
}

}  // namespace rootsmith::build
