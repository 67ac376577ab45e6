#pragma once

#include <set>
#include <unordered_map>

#include "target/libc.hpp"

namespace rootsmith::target {

// What each release of a libc brought, from its file of systems/libcs. All is empty for a libc with no file.
struct LibcHistory {
  // Reads the file once. Safe to use from several threads.
  static const LibcHistory& of(const Libc& libc);

  // The release that first exported the name, or "0" if every release has. Null if none has.
  const std::string* first_with(const std::string& name) const;

  std::unordered_map<std::string, std::string> symbols;
  // The last release that is known.
  std::string newest;
  // Names that its loader binds, whether or not a library exports them.
  std::set<std::string> bound_by_loader;
  // The release whose loader first applied DT_RELR, if no symbol version says so.
  std::string packed_relocations;
  // The release whose loader first skipped a segment of size zero, if earlier ones refused it.
  std::string empty_segments;
  // The loader's default search folders. Set only if it reads no ld.so.conf.
  Strings folders;
};

}  // namespace rootsmith::target
