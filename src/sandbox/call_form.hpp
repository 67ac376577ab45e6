#pragma once

#include <sys/stat.h>

#include "sandbox/supervisor.hpp"

namespace rootsmith::sandbox {

// Which arguments of a call about a file say what.
struct CallForm {
  static constexpr int none = -1;

  int folder = none;
  int path = none;
  int flags = none;
  // For chown, the user, with the group after it. For stat, where the result goes. For exec, the environment.
  int value = none;
  bool follows = true;

  // The file that the call is about, found as the caller would find it.
  Descriptor open(const Call& call) const;
};

// The file at that path, found as the caller would find it.
Descriptor open_as_caller(const Call& call, const std::string& path);

struct stat status_of(const Descriptor& file);

}  // namespace rootsmith::sandbox
