#include "build/install.hpp"

namespace rootsmith::build {

void install(const Job& job, const InstallFolder& folder, const BuildOptions& options, store::Store& store,
             store::Downloads& downloads) {
  if (!job.spec.has_toolchain())
    throw spec::Location{job.spec.file, 1}.error("this spec has no toolchain to install",
                                                 recipe::spellings::how_to_get_a_compiler);
  action::Graph graph;
  const auto plan_it = [&] {
    const auto local = read_local_files(job.spec, store).trees;
    graph = {{plan::plan_installation(job.spec, job.lock, local)}};
    store_local_trees(graph.targets(), local, store);
    return graph.targets();
  };
  const auto write_it = [&](const execute::Outcome& outcome) {
    require_built(job.spec.name, graph.targets(), outcome);
    folder.fill(store.read_tree(outcome.results.at(graph.outputs[0].step.get())), store);
  };
  run_targets(plan_it, write_it, options, store, downloads);
}

}  // namespace rootsmith::build
