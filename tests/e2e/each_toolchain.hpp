#pragma once

#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {

// Its cases run once for each toolchain under test.
struct EachToolchain : Workspace {
  std::string name = GENERATE(from_range(toolchains_under_test()));

  std::string use(const std::string& script) const {
    INFO(name);
    return with_toolchain(*this, shipped_toolchain(name), script);
  }
};

}  // namespace rootsmith::test
