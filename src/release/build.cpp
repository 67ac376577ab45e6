#include "release/build.hpp"

#include <fmt/format.h>

#include <set>

#include "base/parallel.hpp"
#include "release/export.hpp"
#include "release/manifest.hpp"

namespace rootsmith::release {
namespace {

// `attempt` first says which steps it uses. If it then meets a damaged file, their results are
// checked, and it is tried again.
void with_repair(store::Store& store, const std::function<void(std::vector<StepPtr>&)>& attempt) {
  std::set<std::string> mended;
  while (true) {
    std::vector<StepPtr> targets;
    try {
      return attempt(targets);
    } catch (const store::DamagedStore& damage) {
      if (!mended.insert(damage.what()).second)
        throw Error(damage.what(), "Check the disk, and run 'rootsmith cache verify'.");
      progress::warn(std::string(damage.what()) + "; making it again");
      steps::forget_damaged_results(targets, store);
    }
  }
}

auto fetch_from(store::Downloads& downloads) {
  return [&downloads](const Download& download) { return downloads.fetch(download); };
}

// Empty if all of them were made.
std::string failure_among(const std::vector<StepPtr>& targets, const steps::Outcome& outcome) {
  std::string failure;
  for (const auto* step : steps::in_order(targets, outcome.results)) {
    if (outcome.failures.contains(step)) return "failed at " + step->name.substr(step->name.find(": ") + 2);
    if (!outcome.results.contains(step)) failure = "stopped by another failure";
  }
  return failure;
}

void warn_of_libraries_above_floor(const std::string& name, const Json& report) {
  if (report.is_null()) return;
  for (const auto& library : report.at("above_floor").items()) {
    progress::warn(fmt::format("{}: the sysroot's {} needs more than glibc {}: {}", name, library.key(),
                               report.at("floor").get<std::string>(), join(library.value(), ", ")));
  }
}

}  // namespace

std::vector<Job> prepare_jobs(const Strings& specs, packages::LockPolicy policy, store::Store& store,
                              store::Downloads& downloads) {
  std::vector<Job> jobs;
  std::set<std::string> names;
  for (const auto& name : specs) {
    for (auto& spec : spec::load_all_named(name)) {
      if (!names.insert(spec.name).second) {
        throw spec::Location{spec.file, 1}.error(
            "another spec is also named '" + spec.name + "', and would have the same outputs", "Rename one.");
      }
      jobs.push_back({std::move(spec)});
    }
  }
  for (auto& job : jobs) job.lock = packages::lock_for_build(job.spec, policy, store, downloads);
  return jobs;
}

std::vector<Graph> make_graphs(const std::vector<Job>& jobs, const Strings& only, store::Store& store) {
  std::vector<Graph> graphs;
  for (const auto& job : jobs) {
    if (graphs.emplace_back(make_graph(job, only, store)).outputs.empty()) {
      throw spec::Location{job.spec.file, 1}.error(
          "this spec has no " + (only.empty() ? "output" : join(only, " or ")) + " to build",
          "A sysroot needs a sysroot section, a toolchain gcc, llvm or binutils, a rootfs or an image a "
          "rootfs "
          "section, and a release a release section.");
    }
  }
  return graphs;
}

void run_graphs(const std::function<std::vector<Graph>()>& make,
                const std::function<void(const std::vector<Graph>&, const steps::Outcome&)>& use,
                BuildOptions options, store::Store& store, store::Downloads& downloads) {
  options.run.fetch = fetch_from(downloads);
  SharedCache shared(options.shared, store, downloads);
  shared.check_writable();
  with_repair(store, [&](std::vector<StepPtr>& targets) {
    const auto graphs = make();
    for (const auto& graph : graphs) {
      for (const auto& step : graph.targets()) targets.push_back(step);
    }
    shared.pull(targets);
    const auto outcome = steps::run_steps(targets, store, options.run);
    // Also after a failure: the compiler that was finished need not be built again.
    shared.push(targets, outcome.results);
    use(graphs, outcome);
  });
}

void require_built(const Graph& graph, const steps::Outcome& outcome) {
  if (const auto failure = failure_among(graph.targets(), outcome); !failure.empty())
    throw Error(graph.job->spec.name + ": " + failure);
}

std::vector<Built> build(const std::vector<Job>& jobs, const BuildOptions& options, store::Store& store,
                         store::Downloads& downloads) {
  fs::create_directories(options.folder);
  std::vector<Built> built;
  const auto export_all = [&](const std::vector<Graph>& graphs, const steps::Outcome& outcome) {
    built.clear();
    for (const auto& graph : graphs) {
      auto& result = built.emplace_back(
          Built{.name = graph.job->spec.name, .failure = failure_among(graph.targets(), outcome)});
      if (!result.failure.empty()) continue;
      result.files = export_outputs(graph, outcome.results, options.folder, store);
      warn_of_libraries_above_floor(result.name, derivation_report(graph, outcome.results, store));
    }
  };
  run_graphs([&] { return make_graphs(jobs, options.only, store); }, export_all, options, store, downloads);
  return built;
}

void with_trees(const Job& job, const std::function<std::vector<StepPtr>(const Graph&)>& choose,
                const std::function<void(const std::vector<tree::Tree>&)>& use, store::Store& store,
                store::Downloads& downloads) {
  with_repair(store, [&](std::vector<StepPtr>& targets) {
    targets = choose(make_parts(job, store));
    const auto outcome =
        steps::run_steps(targets, store, {.jobs = processor_count(), .fetch = fetch_from(downloads)});
    if (const auto failure = failure_among(targets, outcome); !failure.empty())
      throw Error(job.spec.name + ": " + failure);
    std::vector<tree::Tree> trees;
    for (const auto& step : targets) trees.push_back(store.read_tree(outcome.results.at(step.get())));
    use(trees);
  });
}

std::optional<tree::Tree> build_sysroot(const spec::Spec& spec, store::Store& store,
                                        store::Downloads& downloads) {
  if (!spec.sysroot) return std::nullopt;
  const Job job{spec,
                packages::lock_for_build(spec, packages::LockPolicy::update_if_needed, store, downloads)};
  tree::Tree sysroot;
  with_trees(
      job, [](const Graph& graph) { return std::vector{graph.sysroot}; },
      [&](const auto& trees) { sysroot = trees[0]; }, store, downloads);
  return sysroot;
}

}  // namespace rootsmith::release
