#pragma once

#include "steps/step.hpp"

// Results that come from another machine. They go by a step's recipe key, which has its inputs'
// recipe keys where a key has their trees: so it is known before any input is fetched or made.
namespace rootsmith::steps {

std::map<const Step*, Digest> recipe_keys(const std::vector<StepPtr>& targets);

// The slow steps and the targets. Others are quicker to run than to fetch.
bool worth_sharing(const Step& step, const std::vector<StepPtr>& targets);

// Those that the store has under a recipe key.
Results imported_results(const std::vector<StepPtr>& targets, const store::Store& store);

// Called from several threads.
using SharedLookup = std::function<std::optional<Digest>(const Step&, const Digest& recipe_key)>;

// Looks up what the store lacks, from the targets down, and never below a step that is found.
Results find_shared(const std::vector<StepPtr>& targets, const store::Store& store,
                    const SharedLookup& lookup);

}  // namespace rootsmith::steps
