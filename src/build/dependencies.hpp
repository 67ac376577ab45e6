#pragma once

#include "plan/plan.hpp"
#include "store/downloads.hpp"

namespace rootsmith::build {

// Where a folder that `rootsmith vendor` writes has the files of that commit.
fs::path vendored_commit(const fs::path& folder, const std::string& commit);

// Reads the lock files of a project whose source is in `local` already, and adds what they name from git.
void add_dependencies(const spec::Spec& spec, const spec::Checkout& project, const net::Settings& network,
                      plan::LocalTrees& local, store::Store& store);

}  // namespace rootsmith::build
