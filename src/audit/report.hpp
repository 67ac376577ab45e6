#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "base/text.hpp"
#include "target/target.hpp"

namespace rootsmith::audit {

// One thing that causes a finding: a symbol, or the instructions of one function.
struct Cause {
  std::string symbol;
  std::string function;
  // The first such instruction: its name, its bytes in hex, and where it is.
  std::string instruction;
  std::string encoding;
  std::string section;
  std::uint64_t address = 0;
  std::uint64_t count = 0;
  // A way to it with no test of the CPU, from its own caller outwards.
  Strings callers;
};

struct Finding {
  // Stable, for pipelines; docs/audit-rules.md lists them.
  std::string rule;
  // What the rule is about: a version, a library, a CPU feature, a path.
  std::string subject;
  std::string message;
  std::string remedy;
  std::vector<Cause> causes;
  // The named systems on which it holds. Empty if it is not about one.
  Strings systems;
};

// One program, library or object, or one such member of a static archive.
struct FileReport {
  std::string path;
  std::string member;
  // "program", "static program", "shared library", "object" or "unreadable".
  std::string kind;
  std::string machine;
  Strings libraries;
  // Each needed library, with the versions that are needed of it.
  std::map<std::string, Strings> versions;
  // The newest glibc that the file needs, or empty.
  std::string glibc;
  // The oldest Linux that its ABI note and its release of Go accept, or empty.
  std::string kernel;
  // Bytes of executable sections that are not known to be code or data.
  std::uint64_t undecoded_bytes = 0;
  // Each fails the audit.
  std::vector<Finding> findings;
  // Worth knowing, and no failure: code that is chosen at run time, what was allowed or not checked.
  std::vector<Finding> notes;
  // The architecture whose systems judged it, or empty.
  std::string judged_as;

  // It has no finding, and holds code for a newer CPU that can be neither cleared nor convicted.
  bool is_unproven() const;
  std::string title() const { return member.empty() ? path : path + "(" + member + ")"; }
};

// A finding, with all the files that have it.
struct Obstacle {
  std::string rule;
  std::string subject;
  // The message of the first file that has the finding.
  std::string message;
  Strings files;
};

// Whether the files of one architecture run on one system.
struct Verdict {
  std::string system;
  std::string architecture;
  std::string libc;
  bool is_policy = false;
  std::vector<Obstacle> obstacles;
  Strings unproven_files;
};

struct Unchecked {
  std::string rule;
  // Follows "not checked:".
  std::string what;
  Strings files;
};

struct Report {
  target::Target target;
  // Sorted by path within each input.
  std::vector<FileReport> files;
  // About the audit as a whole.
  Strings notes;
  // By architecture.
  std::vector<Verdict> systems;
  // In a survey, the files pass if they run on one system for each architecture.
  bool is_survey = false;
  // The target and the systems, in words.
  std::string judged_for;
  std::vector<Unchecked> unchecked;
  // Archives among the inputs' files.
  Strings unopened;

  bool passed() const;
  // `verbose` adds the files that pass, their notes, and every cause.
  std::string text(bool verbose = false) const;
  Json json() const;
};

std::string count_of_files(std::size_t count);
// Names come from the files, and must not steer a terminal.
std::string printable(std::string text);
inline std::string printable_line(const std::string& line) { return printable(line) + "\n"; }
// Each mistake once, under the first file that has it. With `verbose`, all of each file.
std::string findings_text(const std::vector<FileReport>& files, bool verbose);
std::string survey_table(const std::vector<Verdict>& verdicts);
std::string survey_summary(const std::vector<Verdict>& verdicts);

}  // namespace rootsmith::audit
