#pragma once

#include <cstdlib>

#include "base/process.hpp"

namespace rootsmith::test {

// Sets environment variables, and restores them when destroyed. An empty value unsets a variable.
class ScopedEnvironment {
 public:
  explicit ScopedEnvironment(const Environment& changes) {
    for (const auto& [name, value] : changes) before_[name] = environment(name).value_or("");
    apply(changes);
  }
  ScopedEnvironment(const ScopedEnvironment&) = delete;
  ~ScopedEnvironment() { apply(before_); }

 private:
  static void apply(const Environment& values) {
    for (const auto& [name, value] : values) {
      value.empty() ? ::unsetenv(name.c_str()) : ::setenv(name.c_str(), value.c_str(), 1);
    }
  }

  Environment before_;
};

}  // namespace rootsmith::test
