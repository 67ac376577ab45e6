#pragma once

#include <string>

#include "base/error.hpp"
#include "base/files.hpp"

namespace rootsmith::spec {

struct Location {
  fs::path file;
  int line = 0;

  // "FILE:LINE: message"
  UsageError error(const std::string& message, const std::string& remedy = {}) const {
    return UsageError(file.string() + ":" + std::to_string(line) + ": " + message, remedy);
  }
};

}  // namespace rootsmith::spec
