#pragma once

#include "execute/executor.hpp"

// A server's worker has no rootsmith, and its sandbox is not ours. So each action carries this very program
// and bubblewrap, with their libraries, and there the local executor runs the command. The action's folder:
//
//     programs/           the loader, rootsmith, bwrap and their libraries
//     job.json            the command, and the digest of each input's tree
//     inputs/N/X/DIGEST   an input's tree and files, by the first digit of their digests
namespace rootsmith::execute {

// Starts serve_as_worker in that folder.
Strings worker_arguments();

// With no job, the result has a file for what the worker cannot do, "commands" or "emulation", that says why.
tree::Tree worker_programs(tree::Contents& contents);
void add_job(const Invocation& invocation, tree::Tree& folder);

// Returns the command's status.
int serve_as_worker();

}  // namespace rootsmith::execute
