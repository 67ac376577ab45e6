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
};

struct Finding {
  // Stable, for pipelines; docs/audit.md lists them.
  std::string rule;
  // What the rule is about: a version, a library, a CPU feature, a path.
  std::string subject;
  std::string message;
  std::string remedy;
  std::vector<Cause> causes;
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
  // The newest that it needs, or empty.
  std::string glibc;
  // The oldest Linux that its ABI note accepts, or empty.
  std::string kernel;
  // Bytes of executable sections that are not known to be code or data.
  std::uint64_t undecoded_bytes = 0;
  // Each fails the audit.
  std::vector<Finding> findings;
  // Worth knowing, and no failure: code that is chosen at run time, what was allowed or not checked.
  std::vector<Finding> notes;
};

struct Report {
  target::Target target;
  // Sorted by path within each input.
  std::vector<FileReport> files;
  // About the audit as a whole.
  Strings notes;

  bool passed() const;
  // `verbose` adds the files that pass, their notes, and every cause.
  std::string text(bool verbose = false) const;
  Json json() const;
};

}  // namespace rootsmith::audit
