#include <catch2/catch.hpp>

#include "cli/build_arguments.hpp"
#include "cli/commands.hpp"

namespace rootsmith::cli {
namespace {

int status_of(Strings words) {
  std::vector<char*> argv;
  for (auto& word : words) argv.push_back(word.data());
  return run_command_line(static_cast<int>(argv.size()), argv.data());
}

TEST_CASE("every command has its row in the manual, and an example that calls it") {
  const auto manual = read_file(ROOTSMITH_SOURCE_DIR "/docs/commands.md");
  for (const auto& info : commands()) {
    const std::string name = info.name;
    CHECK_THAT(manual, Catch::Contains("`" + name + " ") || Catch::Contains("`" + name + "`"));
    CHECK_THAT(info.example, Catch::StartsWith("rootsmith " + name));
  }
}

TEST_CASE("a call that cannot be parsed has status 2") {
  CHECK(status_of({"rootsmith", "build"}) == 2);
  CHECK(status_of({"rootsmith", "build", "ci", "-j", "0"}) == 2);
  CHECK(status_of({"rootsmith", "check", "ci"}) == 0);
  CHECK_THROWS_AS(status_of({"rootsmith", "--mirror", "debian", "list"}), UsageError);
}

TEST_CASE("--only takes commas and repeats, and --vendor implies --locked") {
  BuildArguments arguments{.only = {"sysroot,image", "release"}};
  CHECK(arguments.kinds() == Strings{"sysroot", "image", "release"});
  CHECK(arguments.policy() == packages::LockPolicy::update_if_needed);
  arguments.vendor = "inputs";
  CHECK(arguments.policy() == packages::LockPolicy::locked);
}

}  // namespace
}  // namespace rootsmith::cli
