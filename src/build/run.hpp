#pragma once

#include "build/runner.hpp"
#include "sandbox/sandbox.hpp"

namespace rootsmith::build {

struct RunRequest {
  // Empty for a shell.
  Strings command;
  Environment environment;
  std::vector<sandbox::Mount> mounts;
  bool network = false;
  // A copy of the image that can be changed, and is thrown away.
  bool writable = false;
};

// Builds the job's image if need be, and runs a command in it with the current folder at
// /workspace. Returns the command's exit status.
int run_in_image(const Job& job, RunRequest request, const BuildOptions& options, store::Store& store,
                 store::Downloads& downloads);

}  // namespace rootsmith::build
