#pragma once

#include "target/table.hpp"
#include "yaml/value.hpp"

namespace rootsmith::target {

// By soname: the newest symbol version of each family, such as GLIBCXX_3.4.19, and each version that has no
// number. Only a family's first entry implies the versions before it. An empty list means unknown.
using LibraryVersions = std::map<std::string, Strings>;

// A customer's system on one architecture.
struct Platform {
  // With the system's glibc and its baseline CPU.
  Target target;
  std::string kernel;
  // The largest page size that the system's kernels use.
  std::uint64_t page_size = 0;
  // Where its loader looks, from the root.
  Strings folders;
  // All the libraries that a minimal install has.
  LibraryVersions libraries;
  // Patterns for what later versions of its libc added, beside what systems/libcs has.
  Strings lacked_symbols;
  // What a policy does not let a file use, by the library that would define it, or "any".
  std::map<std::string, Strings> refused_symbols;
};

// From a file of systems/.
struct System {
  std::string name;
  Strings aliases;
  std::string description;
  // Where the figures come from.
  std::string source;
  // A rule such as manylinux, which stands for many systems.
  bool is_policy = false;
  Libc libc;
  std::string libc_version;
  // By package, its version without the epoch and the distribution's own revision.
  std::map<std::string, std::string> releases;
  std::vector<Platform> platforms;

  // Null if it has no port to that machine. The libc of `architecture` does not matter.
  const Platform* platform_for(const Architecture& architecture) const;
  // "glibc 2.17"
  std::string libc_text() const { return libc.name + " " + libc_version; }
};

// Throws UsageError.
System read_system(const fs::path& file, const Table& targets);
// To read many systems, share one of these, so that a file that several extend is parsed once.
using SystemFiles = std::map<fs::path, yaml::Value>;
System read_system(const fs::path& file, const Table& targets, SystemFiles& known);
// The text of a systems/ file that describes the system's first platform.
std::string system_text(const System& system);

// The systems of some folders, then the shipped ones. The first file of a name wins.
class Systems {
 public:
  Systems(const std::vector<fs::path>& folders, const Table& targets);
  static const Systems& shipped();

  // Oldest first, and those with the usual libc before others.
  const std::vector<System>& all() const { return all_; }
  // By name or alias, in any case. Null if unknown.
  const System* find(const std::string& name) const;
  // Throws UsageError, with the nearest name.
  const System& at(const std::string& name) const;

  // The libraries that every distribution has, each at the oldest versions found among the distributions
  // whose glibc is at least `floor`.
  LibraryVersions libraries_with_glibc(const std::string& floor) const;

 private:
  std::vector<System> all_;
};

// The folders that one distribution's loader or another searches.
Strings usual_folders(const Architecture& architecture);
// glibc's own libraries, except its loader.
const LibraryVersions& glibc_libraries();
// The libraries of glibc that do not exist in the target's version, or on its machine.
Strings glibc_libraries_lacked(const Target& target);

// "GLIBCXX" and "3.4.19". The number is empty for a version such as CXXABI_FLOAT128.
std::pair<std::string, std::string> split_version(const std::string& version);
// Whether a library whose newest symbol versions are `newest` provides `version`.
bool has_version(const Strings& newest, const std::string& version);

}  // namespace rootsmith::target
