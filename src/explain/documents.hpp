#pragma once

#include "explain/finding.hpp"
#include "lock/lock.hpp"

namespace rootsmith::explain {

// A finding for each value that differs, named by its keys.
Findings compare_settings(const Json& before, const Json& after);
Findings compare_locks(const lock::Lock& before, const lock::Lock& after);
// Compares the "files" that two manifests list for an output.
Findings compare_listings(const Json& before, const Json& after);
// Compares everything in two manifests except their outputs.
Findings compare_manifest_inputs(Json before, Json after);

inline void add_findings(Findings& findings, const Findings& more) {
  findings.insert(findings.end(), more.begin(), more.end());
}

}  // namespace rootsmith::explain
