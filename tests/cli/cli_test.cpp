#include <catch2/catch.hpp>

#include "cli/build_arguments.hpp"
#include "cli/commands.hpp"
#include "support/programs.hpp"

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

TEST_CASE("two names that would share their files are refused, as they were typed") {
  const TempDir folder;
  for (const auto* command : {"lock", "plan"}) {
    const auto done =
        test::rootsmith({command, "debian:12/arm64:gcc", "debian:12/arm64:clang"}, folder.path());
    CHECK(done.status == 2);
    CHECK_THAT(done.err, Catch::Contains("'debian:12/arm64:gcc' and 'debian:12/arm64:clang'") &&
                             Catch::Contains("rootsmith init"));
    CHECK(fs::is_empty(folder.path()));
  }
}

TEST_CASE("the audit takes a system with a compiler or a machine, and blames the machine") {
  const TempDir folder;
  test::shell("echo 'int x;' | clang --target=aarch64-linux-gnu -c -xc - -o a.o", folder.path());
  const auto judged_by = [&](const std::string& systems) {
    return test::rootsmith({"audit", "--system", systems, "a.o"}, folder.path());
  };
  for (const auto* systems : {"debian:12:gcc", "debian:12/arm64:clang", "amd64/debian:12,arm64v8/debian:12"})
    CHECK(judged_by(systems).status == 0);
  CHECK_THAT(judged_by("amd64/debian:12").out,
             Catch::Contains("debian12 was given for another machine only"));
  CHECK_THAT(judged_by("manylinux1").out, Catch::Contains("a machine that manylinux1 does not run on"));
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
