#pragma once

#include <functional>

#include "base/error.hpp"

namespace rootsmith::test {

// The message and remedy of the Error that `work` throws.
inline std::string failure_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return describe(error);
  }
  return "nothing failed";
}

}  // namespace rootsmith::test
