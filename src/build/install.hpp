#pragma once

#include "build/runner.hpp"

namespace rootsmith::build {

// Builds and checks the job's toolchain, and puts it at `folder`. That must be new, empty, or an earlier
// installation that nobody has added to or changed.
void install(const Job& job, const fs::path& folder, const BuildOptions& options, store::Store& store,
             store::Downloads& downloads);

}  // namespace rootsmith::build
