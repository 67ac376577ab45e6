#pragma once

#include "attest/planned_build.hpp"
#include "build/local_files.hpp"
#include "packages/locking.hpp"

namespace rootsmith::build {

using action::StepPtr;
using attest::PlannedBuild;

// A spec with its lock.
struct Job {
  spec::Spec spec;
  lock::Lock lock;
  // How to fetch a project's dependencies from git.
  net::Settings network;
};

// Loads and locks specs that can be built together.
std::vector<Job> prepare_jobs(const Strings& specs, packages::LockPolicy policy, store::Store& store,
                              store::Downloads& downloads);

// Overrides the version that the specs give. An empty version changes nothing.
void set_release_version(std::vector<Job>& jobs, const std::string& version);

// `only` lists the outputs wanted; empty is all. The graph has no output if the spec has none of them.
PlannedBuild plan_job(const Job& job, const Strings& only, const LocalFiles& local, store::Store& store);
void require_outputs(const PlannedBuild& build, const Strings& only);
// Reads the local files first, and throws if there is nothing to build.
PlannedBuild plan_job(const Job& job, const Strings& only, store::Store& store);
std::vector<PlannedBuild> plan_jobs(const std::vector<Job>& jobs, const Strings& only, store::Store& store);

std::vector<StepPtr> targets_of(const std::vector<PlannedBuild>& builds);

}  // namespace rootsmith::build
