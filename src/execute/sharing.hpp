#pragma once

#include "execute/names.hpp"

// Results that come from another machine. They go by recipe keys.
namespace rootsmith::execute {

// True for commands and for the targets. Other steps are quicker to run than to fetch.
bool worth_sharing(const Step& step, const std::vector<StepPtr>& targets);

// Returns the results that the store has under a recipe key.
Results imported_results(const std::vector<StepPtr>& targets, const store::Store& store);

// Called from several threads.
using SharedLookup = std::function<std::optional<Digest>(const Step&, const Digest& recipe_key)>;

// Looks up what the store lacks, from the targets down, and never below a step that is found.
Results find_shared(const std::vector<StepPtr>& targets, const store::Store& store,
                    const SharedLookup& lookup);

}  // namespace rootsmith::execute
