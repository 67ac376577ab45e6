#pragma once

#include <fnmatch.h>

#include <algorithm>

#include "base/text.hpp"

// Shell patterns, as users write them for functions, files and folders.
namespace rootsmith {

inline bool matches_any(const Strings& patterns, const std::string& text) {
  return std::ranges::any_of(
      patterns, [&](const auto& pattern) { return ::fnmatch(pattern.c_str(), text.c_str(), 0) == 0; });
}

// Matches the whole path or its last components. An archive's member also matches as "member.o" and as
// "lib.a(member.o)".
inline bool matches_path(const Strings& patterns, const std::string& path, const std::string& member = "") {
  for (std::size_t at = 0; at < path.size(); at = std::min(path.find_first_of("/:", at), path.size()) + 1) {
    if (matches_any(patterns, path.substr(at))) return true;
    if (!member.empty() && matches_any(patterns, path.substr(at) + "(" + member + ")")) return true;
  }
  return !member.empty() && matches_any(patterns, member);
}

}  // namespace rootsmith
