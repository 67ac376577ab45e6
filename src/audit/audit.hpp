#pragma once

#include <optional>
#include <string>
#include <vector>

#include "audit/report.hpp"
#include "base/files.hpp"
#include "tree/tree.hpp"

// Will these binaries run on that system and that CPU?
namespace rootsmith::audit {

struct Sysroot {
  tree::Tree tree;
  // Must outlive the audit.
  const tree::Contents* contents = nullptr;
};

struct Policy {
  target::Target target;
  // With one, libraries, versions and symbols are judged by what it really exports.
  std::optional<Sysroot> sysroot;
  // Shell patterns of the functions that may use any instruction.
  Strings allowed_functions;
  // The same for files and archive members. A pattern may match a whole path or its end.
  Strings allowed_files;
  // No library may be needed but glibc's own, and those that $ORIGIN run paths reach among the inputs.
  bool only_glibc = false;
  // Skips the check of instructions, which takes most of an audit's time.
  bool any_cpu = false;
  // The oldest Linux to run on. The default is that of the sysroot's headers.
  std::string kernel;
};

// As target::Table::parse, and also Apple's triples, which have no row in the table of targets.
target::Target parse_any_target(const std::string& name);

// A digest of this folder's source, so that a verdict is never taken from an older release's rules.
std::string rules_digest();

// The target with another CPU. On ARM, its FPU becomes the least that hard-float systems with that CPU have.
target::Target with_cpu(target::Target target, const std::string& cpu);

// Both skip what is no binary, and report a damaged binary as a finding.
// They throw UsageError for a CPU, an FPU or a glibc version that they don't know.
Report audit_tree(const tree::Tree& tree, const tree::Contents& contents, const Policy& policy,
                  unsigned threads);
// Each path is a binary, a static archive, a folder or a tarball.
Report audit_paths(const std::vector<fs::path>& paths, const Policy& policy, unsigned threads);

}  // namespace rootsmith::audit
