#include "build/audit_policy.hpp"

#include "plan/audits.hpp"

namespace rootsmith::build {

audit::Policy release_policy(const spec::Spec& spec, store::Store& store, store::Downloads& downloads) {
  auto policy = plan::release_policy(spec);
  if (!spec.sysroot) return policy;
  const auto lock = packages::lock_for_build(spec, packages::LockPolicy::update_if_needed, store, downloads);
  std::vector<StepPtr> targets;
  const auto plan_it = [&] {
    const auto local = read_local_files(spec, store).trees;
    targets = plan::plan_audit_inputs(spec, lock, local);
    store_local_trees(targets, local, store);
    return targets;
  };
  const auto read_it = [&](const execute::Outcome& outcome) {
    require_built(spec.name, targets, outcome);
    const auto tree_of = [&](const StepPtr& step) { return store.read_tree(outcome.results.at(step.get())); };
    policy.sysroot = {tree_of(targets[0]), &store};
    policy.debug.clear();
    for (std::size_t i = 1; i < targets.size(); ++i) policy.debug.emplace_back(tree_of(targets[i]), store);
  };
  run_targets(plan_it, read_it, {}, store, downloads);
  return policy;
}

}  // namespace rootsmith::build
