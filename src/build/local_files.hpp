#pragma once

#include "net/mirrors.hpp"
#include "plan/plan.hpp"
#include "store/store.hpp"

namespace rootsmith::build {

// All that a build reads from this machine, and no lock pins.
struct LocalFiles {
  // As spec::Standalone has them.
  Json document;
  Json build_root;
  plan::LocalTrees trees;
};

// As if the spec had no release and no wheels.
LocalFiles read_local_files(const spec::Spec& spec, store::Store& store);
// With those of the two that `only` asks for, and their dependencies from git.
LocalFiles read_local_files(const spec::Spec& spec, const Strings& only, const net::Settings& network,
                            store::Store& store);

// Steps of local files have only a tree's digest. This puts the trees in the store.
void store_local_trees(const std::vector<action::StepPtr>& targets, const plan::LocalTrees& trees,
                       store::Store& store);

}  // namespace rootsmith::build
