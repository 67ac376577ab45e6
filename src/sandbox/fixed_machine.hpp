#pragma once

#include "sandbox/sandbox.hpp"
#include "sandbox/supervisor.hpp"

namespace rootsmith::sandbox {

// For a sandbox that cannot be given its host name: answers with that name when a command asks. It comes
// before show_fixed_machine, and takes the same folder.
void show_host_name(Sandbox& sandbox, Supervisor& supervisor, const fs::path& folder);

// Shows the sandbox the same kernel, processors, groups and order of files on every host. The files that
// this needs go into `folder`, and the sandbox's root must have a folder "sys".
// With `vary`, what cannot be fixed differs from an ordinary run's, so that a dependence on it shows.
void show_fixed_machine(Sandbox& sandbox, Supervisor& supervisor, const fs::path& folder, bool vary);

// The options of `ulimit` whose hard limit here is below the value that steps are to get.
Strings low_limits();

// Gives the process a new login's signals and limits, whatever rootsmith inherited.
void reset_inherited_state(Process& process);

}  // namespace rootsmith::sandbox
