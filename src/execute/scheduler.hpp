#pragma once

#include "execute/names.hpp"
#include "execute/perform.hpp"

namespace rootsmith::execute {

struct RunOptions {
  unsigned jobs = 1;
  // After a failure, goes on with all that does not need the failed step.
  bool keep_going = false;
  // Runs cached steps again, and fails those that give another tree.
  bool rebuild = false;
  // Runs every step, whatever the store has, and goes on with the new result.
  bool afresh = false;
  // Steps that run as with `afresh` even if that is false.
  std::set<const Step*> afresh_steps;
  // Prints what commands print.
  bool verbose = false;
  // Returns where a download's verified bytes are.
  Fetch fetch;
};

struct Outcome {
  Results results;
  // The message of each failure. All have been printed already.
  std::map<const Step*, std::string> failures;
  std::set<const Step*> ran;
  // The steps whose results came from a weakened sandbox, or were made from such results.
  std::set<const Step*> inexact;
  // By key, the results whose files the executor held back. The store records only what it has whole.
  std::map<Digest, Digest> unrecorded;
};

// Brings the targets up to date, side by side. Throws DamagedStore, after which the caller forgets
// the damaged results and tries again.
Outcome run_steps(const std::vector<StepPtr>& targets, store::Store& store, Executor& executor,
                  const RunOptions& options);

// Records those of the unrecorded results whose files have been read since.
void record_fetched(const std::vector<StepPtr>& targets, const Outcome& outcome, store::Store& store,
                    Executor& executor);

// Forgets each result of the graph that holds a lost or damaged file.
void forget_damaged_results(const std::vector<StepPtr>& targets, store::Store& store);

}  // namespace rootsmith::execute
