#pragma once

#include "packages/locking.hpp"
#include "release/graph.hpp"
#include "release/shared_cache.hpp"
#include "steps/scheduler.hpp"

namespace rootsmith::release {

// Loads and locks specs that can be built together.
std::vector<Job> prepare_jobs(const Strings& specs, packages::LockPolicy policy, store::Store& store,
                              store::Downloads& downloads);

// Their graphs. Throws if a spec has none of the outputs that are asked for.
std::vector<Graph> make_graphs(const std::vector<Job>& jobs, const Strings& only, store::Store& store);

struct BuildOptions {
  fs::path folder = "out";
  Strings only;
  steps::RunOptions run;
  SharedCacheOptions shared;
};

// Runs the graphs' steps, with the shared caches, and hands the outcome to `use`. After damage to the
// store, `make` and `use` are called again.
void run_graphs(const std::function<std::vector<Graph>()>& make,
                const std::function<void(const std::vector<Graph>&, const steps::Outcome&)>& use,
                BuildOptions options, store::Store& store, store::Downloads& downloads);

// Throws if a step of the graph failed.
void require_built(const Graph& graph, const steps::Outcome& outcome);

struct Built {
  std::string name;
  // The files written, or else why there are none.
  std::vector<fs::path> files;
  std::string failure;
};

std::vector<Built> build(const std::vector<Job>& jobs, const BuildOptions& options, store::Store& store,
                         store::Downloads& downloads);

// Runs the steps that `choose` picks from a job's graph, and hands their trees to `use`.
void with_trees(const Job& job, const std::function<std::vector<StepPtr>(const Graph&)>& choose,
                const std::function<void(const std::vector<tree::Tree>&)>& use, store::Store& store,
                store::Downloads& downloads);

// Nothing if the spec has no sysroot.
std::optional<tree::Tree> build_sysroot(const spec::Spec& spec, store::Store& store,
                                        store::Downloads& downloads);

}  // namespace rootsmith::release
