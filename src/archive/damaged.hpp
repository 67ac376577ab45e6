#pragma once

#include "base/error.hpp"

namespace rootsmith::archives {

inline Error damaged(const std::string& name, const std::string& cause) {
  return Error(name + ": cannot read the archive: " + cause,
               "The file is damaged, or is not a tar, ar, cpio or zip archive.");
}

}  // namespace rootsmith::archives
