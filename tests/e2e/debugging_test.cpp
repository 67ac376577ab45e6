#include <catch2/catch.hpp>

#include "each_toolchain.hpp"

namespace rootsmith::test {
namespace {

constexpr auto holds_numbers = R"(#include <cstdio>
#include <string>
#include <vector>
int main(int, char** words) {
  std::vector<int> numbers{1, 2, 3};
  std::string word = words[1];
  std::puts(word.c_str());
})";

// Runs the manual's debugging example, with gdb's commands coming from a file instead of a terminal.
std::string debug_session(const Workspace& workspace, const std::string& parent) {
  workspace.write_spec("it",
                       "extends: " + parent + "\n" + block_of("build-systems.md", "## Debugging", "yaml"));
  workspace.write("app.cc", holds_numbers);
  workspace.write("commands",
                  "break 7\ncontinue\nprint numbers\nprint word\nbreak puts\ncontinue\nbacktrace\n");
  return workspace.sh("rootsmith install it.yaml 'my tools' >&2; source 'my tools/activate'\n{\n" +
                      block_of("build-systems.md", "## Debugging") + "} <commands 2>&1");
}

void check_shows_values(const std::string& session) {
  CHECK_THAT(session, Catch::Contains("std::vector of length 3, capacity 3 = {1, 2, 3}") &&
                          Catch::Contains("= \"one argument\"") && Catch::Contains(" in main ("));
}

TEST_CASE_METHOD(EachArm64Gcc, "one command debugs a program, and gdb prints its vector", "[.full]") {
  const auto session = debug_session(*this, name);
  check_shows_values(session);
  CHECK_THAT(session, Catch::Contains("/sysroot/lib64/libc.so.6"));
  proves("tools", "gdb 16");
}

TEST_CASE_METHOD(Workspace, "it does for libc++ on 32-bit ARM too", "[.full]") {
  check_shows_values(debug_session(*this, "armv7-linux-gnueabihf.2.13"));
}

TEST_CASE_METHOD(Workspace, "gdbserver serves the toolchain's gdb", "[.full]") {
  write_spec("it", "extends: centos7-x86_64-prebuilt\ngdb: {version: 16}");
  write("app.cc", holds_numbers);
  CHECK_THAT(sh(R"(rootsmith install it.yaml tools >&2; source tools/activate; $CXX -g app.cc -o app
    $host_alias-gdb -batch -ex 'set sysroot target:' -ex "target remote | tools/$host_alias/debug/gdbserver - ./app word" \
      -ex 'break 7' -ex continue -ex 'print numbers' app 2>&1)"),
             Catch::Contains("= {1, 2, 3}"));
}

TEST_CASE_METHOD(EachArm64Gcc, "mold links beside GCC", "[.full]") {
  write_spec("it", "extends: " + name + "\ntools: [mold]");
  must({"install", "it.yaml", "my tools"});
  CHECK(with_toolchain(*this, folder / "my tools", R"(
    $CXX -fuse-ld=mold -shared -fPIC thrower.cc -o thrower.so
    $CXX -fuse-ld=mold -std=c++20 modern.cc -ldl -o modern
    $T-readelf -p .comment modern | grep -o mold; $T-run ./modern; rootsmith audit --spec it.yaml modern >&2)") ==
        "mold\nok\n");
  proves("tools", "mold");
}

}  // namespace
}  // namespace rootsmith::test
