#pragma once

#include "sandbox/owners.hpp"
#include "sandbox/sandbox.hpp"
#include "steps/step.hpp"

namespace rootsmith::steps {

// Runs a step's sandbox under the job server, with its output in a log and its last line as progress.
// All that the sandbox mounts must be in `work`. On failure that folder is kept, with a script that
// opens a shell in it, and the error quotes the log.
void run_logged(Context& context, sandbox::Sandbox sandbox, const fs::path& work,
                sandbox::Owners* owners = nullptr);

// The lines of a failed build's log that say what went wrong.
std::string log_excerpt(std::string_view log);

}  // namespace rootsmith::steps
