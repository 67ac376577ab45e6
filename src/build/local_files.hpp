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

// Reads the local files, but not the source of the release or of the wheels.
LocalFiles read_local_files(const spec::Spec& spec, store::Store& store);
// Also reads the source of the release and of the wheels, if `only` asks for them, with their dependencies
// from git.
LocalFiles read_local_files(const spec::Spec& spec, const Strings& only, const net::Settings& network,
                            store::Store& store);

// Steps of local files have only a tree's digest. This puts the trees in the store.
void store_local_trees(const std::vector<action::StepPtr>& targets, const plan::LocalTrees& trees,
                       store::Store& store);

}  // namespace rootsmith::build
