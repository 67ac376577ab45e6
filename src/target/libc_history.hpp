#pragma once

#include <set>
#include <unordered_map>

#include "target/libc.hpp"

namespace rootsmith::target {

// What each release of a libc brought, from its file of systems/libcs. All is empty for a libc with no file.
struct LibcHistory {
  // Reads the file once. Safe to use from several threads.
  static const LibcHistory& of(const Libc& libc);

  // The release that first exported the name, where "0" is any. Null if none has.
  const std::string* first_with(const std::string& name) const;

  std::unordered_map<std::string, std::string> symbols;
  // The last release that is known.
  std::string newest;
  // Names that its loader binds, whether or not a library exports them.
  std::set<std::string> bound_by_loader;
  // The release whose loader first applied DT_RELR, if no symbol version says so.
  std::string packed_relocations;
  // The release whose loader first passed over a segment of no size, if any refused it.
  std::string empty_segments;
  // Set if its loader reads no ld.so.conf: where it looks by default.
  Strings folders;
};

}  // namespace rootsmith::target
