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
  // The user of a chown, with the group after it; or where a stat's result goes.
  int value = none;
  bool follows = true;

  // The file that the call is about, found as the caller would find it.
  Descriptor open(const Call& call) const;
};

struct stat status_of(const Descriptor& file);

}  // namespace rootsmith::sandbox
