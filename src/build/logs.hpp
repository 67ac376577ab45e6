#pragma once

#include "build/job.hpp"
#include "execute/log.hpp"

namespace rootsmith::build {

struct StepLog {
  std::string step;
  execute::KeptLog log;
};

// The logs that the store has of these builds' commands, in the order of the steps.
std::vector<StepLog> find_logs(const std::vector<PlannedBuild>& builds, const store::Store& store);

// By a command's name, with or without "SPEC: ", or by a part that only one name has. Throws if it has none.
StepLog log_named(const std::vector<PlannedBuild>& builds, const std::string& name,
                  const store::Store& store);

}  // namespace rootsmith::build
