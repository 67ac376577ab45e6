#pragma once

#include <vector>

#include "base/json.hpp"
#include "base/text.hpp"

// What differs between two builds, and why it likely does.
namespace rootsmith::explain {

struct Finding {
  // Pipelines rely on these names, so they must not change. docs/formats.md lists them.
  std::string kind;
  // A path, a package, a setting or a section of the lock.
  std::string subject;
  Strings details;
};

using Findings = std::vector<Finding>;

// Prints only the first few findings of each kind.
std::string findings_text(const Findings& findings, const std::string& indent = "");
Json findings_json(const Findings& findings);

}  // namespace rootsmith::explain
