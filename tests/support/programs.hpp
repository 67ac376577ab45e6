#pragma once

#include "base/process.hpp"

namespace rootsmith::test {

// Runs the built program, with the public mirrors off.
Completed rootsmith(const Strings& arguments, const fs::path& folder = {},
                    const Environment& environment = {});

// Runs a bash script that must succeed, and returns its standard output. Its arguments are $1 on.
std::string shell(const std::string& script, const fs::path& folder = {}, const Strings& arguments = {});

// A store that outlives the run, for tests that use real packages: ROOTSMITH_TEST_CACHE, else the default.
fs::path shared_store();

}  // namespace rootsmith::test
