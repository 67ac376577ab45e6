#pragma once

#include <optional>
#include <string>
#include <vector>

#include "audit/inputs/open.hpp"
#include "audit/report.hpp"
#include "target/system.hpp"

// Will these binaries run on that system and that CPU?
namespace rootsmith::audit {

struct Sysroot {
  tree::Tree tree;
  // Must outlive the audit.
  const tree::Contents* contents = nullptr;
};

struct Customer {
  target::System system;
  // Its real files, where they are at hand.
  std::shared_ptr<const Input> root;
};

struct Policy {
  // With no triple, each file is judged for its own machine. A CPU or an FPU overrides those of the systems.
  target::Target target;
  // If there is a sysroot, libraries, versions and symbols are judged by what it really exports.
  std::optional<Sysroot> sysroot;
  // What the target has beside its sysroot. The default is libraries_of_target.
  std::optional<target::LibraryVersions> libraries;
  // The files must run on each. The target then counts only if it has a glibc or a sysroot.
  std::vector<Customer> systems;
  // In a survey, the files need to run on only one of the systems, and an image or a root filesystem is
  // judged against itself.
  bool surveys = false;
  // Shell patterns of the libraries that customers install.
  Strings installed;
  // Patterns for the inputs' folders that are on LD_LIBRARY_PATH, by a whole path or its end.
  Strings library_path;
  // More such folders, on this machine. Their files are not audited.
  std::vector<fs::path> library_folders;
  // Shell patterns of the functions that may use any instruction.
  Strings allowed_functions;
  // The same for files and archive members. A pattern may match a whole path or its end.
  Strings allowed_files;
  // Not audited: where to find the names of stripped files, and the objects that were linked into them.
  std::vector<Input> debug;
  // The target has no library but glibc's own.
  bool only_glibc = false;
  // Skips the check of instructions, which takes most of an audit's time.
  bool any_cpu = false;
  // The sysroot is a newer system's, so `libraries` come before its own.
  bool has_derived_sysroot = false;
  // The oldest Linux to run on. The default is that of the system, or of the sysroot's headers.
  std::string kernel;
  // Code that can be neither cleared nor convicted for the CPU is a finding.
  bool strict = false;
  // A file that lacks the protections of target.hardening is a finding.
  bool hardening = false;
};

// As target::Table::parse, and also Apple's triples, which have no row in the table of targets.
target::Target parse_any_target(const std::string& name);
inline bool is_apple(const target::Target& target) {
  return target.architecture == nullptr && !target.triple.empty();
}

// What every system with the target's glibc has.
target::LibraryVersions libraries_of_target(const Policy& policy);

// A digest of this folder's source, so that a verdict is never taken from an older release's rules.
std::string rules_digest();

// The target with another CPU. On ARM, its FPU becomes the least that hard-float systems with that CPU have.
target::Target with_cpu(target::Target target, const std::string& cpu);

// The system that a root filesystem or an image is. Throws UsageError if it has no libc.
target::System describe_system(const Input& root, const std::string& name);

// Both skip what is no binary, and report a damaged binary as a finding.
// They throw UsageError for a CPU, an FPU or a glibc version that they don't know.
Report audit_tree(const tree::Tree& tree, const tree::Contents& contents, const Policy& policy,
                  unsigned threads);
// Each path is one that open_inputs takes.
Report audit_paths(const Strings& paths, const Policy& policy, unsigned threads,
                   const std::function<store::Downloads&()>& downloads = {});

}  // namespace rootsmith::audit
