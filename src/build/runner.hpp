#pragma once

#include "base/parallel.hpp"
#include "build/job.hpp"
#include "execute/scheduler.hpp"
#include "execute/shared_cache.hpp"
#include "store/remote_server.hpp"

namespace rootsmith::build {

struct BuildOptions {
  fs::path folder = "out";
  Strings only;
  bool uses_remote_cache = true;
  execute::RunOptions run{.jobs = processor_count()};
  execute::SharedCacheOptions shared;
  std::optional<store::RemoteServer> remote;
};

// Runs the steps that `make` returns, with the shared caches, and hands the outcome to `use`. After damage
// to the store, both are called again.
void run_targets(const std::function<std::vector<StepPtr>()>& make,
                 const std::function<void(const execute::Outcome&)>& use, const BuildOptions& options,
                 store::Store& store, store::Downloads& downloads);

// Says why some of the targets were not made. Empty if all were.
std::string failure_among(const std::vector<StepPtr>& targets, const execute::Outcome& outcome);
// Throws an Error with the spec's name unless all the targets were made.
void require_built(const std::string& name, const std::vector<StepPtr>& targets,
                   const execute::Outcome& outcome);

}  // namespace rootsmith::build
