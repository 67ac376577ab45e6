#pragma once

#include "target/table.hpp"
#include "yaml/value.hpp"

namespace rootsmith::target {

// By soname: the newest symbol version of each family, and each version that has no number. A family's later
// entries stand for themselves alone. An empty list leaves the versions unknown.
using LibraryVersions = std::map<std::string, Strings>;

// A customer's system on one architecture.
struct Platform {
  // With the system's glibc and its baseline CPU.
  Target target;
  std::string kernel;
  // The largest that its kernels use.
  std::uint64_t page_size = 0;
  // Where its loader looks, from the root.
  Strings folders;
  // All that a minimal install has.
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
  std::vector<Platform> platforms;

  // Null if it has no port to that machine. The libc of `architecture` does not matter.
  const Platform* platform_for(const Architecture& architecture) const;
  // "glibc 2.17"
  std::string libc_text() const { return libc.name + " " + libc_version; }
};

// Throws UsageError.
System read_system(const fs::path& file, const Table& targets);
// The same, for one of many.
using SystemFiles = std::map<fs::path, yaml::Value>;
System read_system(const fs::path& file, const Table& targets, SystemFiles& known);
// A file for the system's first platform.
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

  // The libraries that every distribution has, in the least versions of those with at least that glibc.
  LibraryVersions libraries_with_glibc(const std::string& floor) const;

 private:
  std::vector<System> all_;
};

// Where the loader of some distribution looks.
Strings usual_folders(const Architecture& architecture);
// glibc's own, but for its loader.
const LibraryVersions& glibc_libraries();
// Those of them that the target's glibc does not have, or not on its machine.
Strings glibc_libraries_lacked(const Target& target);

// "GLIBCXX" and "3.4.19". The number is empty for a version such as CXXABI_FLOAT128.
std::pair<std::string, std::string> split_version(const std::string& version);
// Whether a library with these newest versions has that one.
bool has_version(const Strings& newest, const std::string& version);

}  // namespace rootsmith::target
