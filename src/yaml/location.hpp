#pragma once

#include <string>

#include "base/error.hpp"
#include "base/files.hpp"

namespace rootsmith::yaml {

struct Location {
  fs::path file;
  int line = 0;

  std::string text() const { return file.string() + ":" + std::to_string(line); }
  // "FILE:LINE: message"
  UsageError error(const std::string& message, const std::string& remedy = {}) const {
    return UsageError(text() + ": " + message, remedy);
  }
};

}  // namespace rootsmith::yaml
