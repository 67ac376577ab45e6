#include "build/runner.hpp"

#include <set>

#include "execute/remote_executor.hpp"

namespace rootsmith::build {
namespace {

std::unique_ptr<execute::Executor> make_executor(const BuildOptions& options, store::Store& store) {
  if (!options.remote) return std::make_unique<execute::LocalExecutor>(store);
  const bool uses_cache = !options.run.rebuild && !options.run.afresh && options.uses_remote_cache;
  return std::make_unique<execute::RemoteExecutor>(*options.remote, store, uses_cache);
}

}  // namespace

void run_targets(const std::function<std::vector<StepPtr>()>& make,
                 const std::function<void(const execute::Outcome&)>& use, const BuildOptions& options,
                 store::Store& store, store::Downloads& downloads) {
  execute::SharedCache shared(options.shared, store, downloads);
  shared.check_writable();
  const auto executor = make_executor(options, store);
  for (std::set<std::string> mended;;) {
    std::vector<StepPtr> targets;
    try {
      targets = make();
      shared.pull(targets);
      auto run = options.run;
      run.fetch = [&](const Download& download) { return downloads.fetch(download); };
      const auto outcome = execute::run_steps(targets, store, *executor, run);
      auto exact = outcome.results;
      for (const auto* step : outcome.inexact) exact.erase(step);
      // This also happens after a failure, so that nobody has to build a finished compiler again.
      shared.push(targets, exact);
      use(outcome);
      return execute::record_fetched(targets, outcome, store, *executor);
    } catch (const store::DamagedStore& damage) {
      if (!mended.insert(damage.what()).second)
        throw Error(damage.what(), "Check the disk, and run 'rootsmith cache verify'.");
      progress::warn(std::string(damage.what()) + "; making it again");
      execute::forget_damaged_results(targets, store);
    }
  }
}

std::string failure_among(const std::vector<StepPtr>& targets, const execute::Outcome& outcome) {
  std::string failure;
  for (const auto* step : action::in_order(targets, outcome.results)) {
    if (outcome.failures.contains(step)) return "failed at " + step->short_name();
    if (!outcome.results.contains(step)) failure = "stopped by another failure";
  }
  return failure;
}

void require_built(const std::string& name, const std::vector<StepPtr>& targets,
                   const execute::Outcome& outcome) {
  if (const auto failure = failure_among(targets, outcome); !failure.empty())
    throw Error(name + ": " + failure);
}

}  // namespace rootsmith::build
