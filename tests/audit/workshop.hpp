#pragma once

#include <catch2/catch.hpp>

#include "audit/audit.hpp"
#include "support/programs.hpp"

namespace rootsmith::test {

// `system` is a target with an optional CPU and FPU: "aarch64", "aarch64 armv8.2-a" or "armv7 armv7-a neon".
inline audit::Policy policy_for(const std::string& system, const std::string& glibc = "") {
  const auto words = split(system, ' ');
  audit::Policy policy{audit::parse_any_target(words[0])};
  if (words.size() > 1) policy.target = audit::with_cpu(policy.target, words[1]);
  if (words.size() > 2) policy.target.fpu = words[2];
  policy.target.glibc = glibc;
  return policy;
}

// A folder in which a test makes its binaries.
struct Workshop {
  TempDir folder;

  void write(const std::string& name, const std::string& text) const { write_file(folder / name, text); }
  std::string run(const std::string& script, const Strings& arguments = {}) const {
    return shell(script, folder.path(), arguments);
  }
  audit::Report audit(const std::string& name, const audit::Policy& policy) const {
    return audit::audit_paths({(folder / name).string()}, policy, 2);
  }
  audit::Report audit(const std::string& name, const std::string& system,
                      const std::string& glibc = "") const {
    return audit(name, policy_for(system, glibc));
  }
};

inline constexpr auto passes = "";

// Each finding as "rule subject", joined with commas.
inline std::string findings(
    const audit::Report& report,
    std::vector<audit::Finding> audit::FileReport::*list = &audit::FileReport::findings) {
  Strings all;
  for (const auto& file : report.files) {
    for (const auto& finding : file.*list) all.emplace_back(trim(finding.rule + " " + finding.subject));
  }
  return join(all, ", ");
}

inline std::string notes(const audit::Report& report) { return findings(report, &audit::FileReport::notes); }

// Returns the worst verdict among the report's files: "passed", "unproven" or "failed".
inline std::string verdict(const audit::Report& report) {
  if (!report.passed()) return "failed";
  return std::ranges::any_of(report.files, &audit::FileReport::is_unproven) ? "unproven" : "passed";
}

}  // namespace rootsmith::test
