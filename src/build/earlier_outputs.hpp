#pragma once

#include "build/job.hpp"

// A build replaces a spec's manifest and SBOM in the output folder. These functions make sure that no output
// of an earlier build is left there without such records.
namespace rootsmith::build {

// Returns `only` plus the folder's other outputs that are still current, so that the new records cover them
// too.
Strings with_current_outputs(const Job& job, Strings only, const fs::path& folder, store::Store& store);

// If the folder has outputs that this build will not record, keeps the whole earlier build under
// "superseded", and takes those outputs out of the folder.
void set_aside_other_outputs(const Json& manifest, const fs::path& folder);

}  // namespace rootsmith::build
