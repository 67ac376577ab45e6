#include "support/programs.hpp"

#include <catch2/catch.hpp>

namespace rootsmith::test {
namespace {

// Test programs cannot find rootsmith's data relative to their own path, and must never reach a public
// mirror.
[[maybe_unused]] const bool environment_is_set = ::setenv("ROOTSMITH_DATA", ROOTSMITH_SOURCE_DIR, 1) == 0 &&
                                                 ::setenv("ROOTSMITH_PUBLIC_MIRRORS", "off", 1) == 0;

}  // namespace

Completed rootsmith(const Strings& arguments, const fs::path& folder, const Environment& environment) {
  Process process{.arguments = {ROOTSMITH_PROGRAM}, .environment = environment, .folder = folder};
  append(process.arguments, arguments);
  return run_process(process);
}

std::string shell(const std::string& script, const fs::path& folder, const Strings& arguments) {
  Process process{.arguments = {"bash", "-euo", "pipefail", "-c", script, "test"}, .folder = folder};
  append(process.arguments, arguments);
  const auto result = run_process(process);
  INFO(script << "\n" << result.out << result.err);
  REQUIRE(result.status == 0);
  return result.out;
}

fs::path shared_store() {
  if (const auto chosen = environment("ROOTSMITH_TEST_CACHE")) return *chosen;
  const auto cache = environment("XDG_CACHE_HOME").value_or(environment("HOME").value_or("/tmp") + "/.cache");
  // The tests avoid the user's store, because a build under development may store a wrong result under a
  // valid key.
  return fs::path(cache) / "rootsmith-tests";
}

}  // namespace rootsmith::test
