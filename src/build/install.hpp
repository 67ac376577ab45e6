#pragma once

#include "build/install_folder.hpp"
#include "build/runner.hpp"

namespace rootsmith::build {

// Builds and checks the job's toolchain, and puts it in the folder.
void install(const Job& job, const InstallFolder& folder, const BuildOptions& options, store::Store& store,
             store::Downloads& downloads);

}  // namespace rootsmith::build
