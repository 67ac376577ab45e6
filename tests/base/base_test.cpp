#include <catch2/catch.hpp>

#include "base/digest.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "support/programs.hpp"

namespace rootsmith {
namespace {

TEST_CASE("a quoted word reaches a program as typed") {
  const std::string word =
      GENERATE("", "a b", "it's", "$(false)", "`x`", "a\nb", "*", "~", "\\\"", "a=b", "Fő");
  CHECK(test::shell("printf '[%s]' " + shell_quote(word)) == "[" + word + "]");
}

TEST_CASE("versions are ordered by number") {
  CHECK(compare_versions("2.9", "2.17") < 0);
  CHECK(compare_versions("2.40", "2.4") > 0);
  CHECK(compare_versions("2.2.5", "2.2") > 0);
  CHECK(compare_versions("2.17", "2.17") == 0);
}

TEST_CASE("digests agree with sha256sum") {
  const TempDir folder;
  write_file(folder / "file", std::string(300000, 'x'));
  CHECK(sha256_file(folder / "file").hex() == test::shell("sha256sum file", folder.path()).substr(0, 64));
}

TEST_CASE("a file that is never committed leaves the old one, and nothing else") {
  const TempDir folder;
  write_file(folder / "file", "old");
  AtomicFile(folder.path()).write("new");
  CHECK(read_file(folder / "file") == "old");
  CHECK(test::shell("ls -A", folder.path()) == "file\n");
}

TEST_CASE("a process gives its status and both outputs") {
  const auto result = run_process({.arguments = {"sh", "-c", "cat; echo err >&2; exit 3"}}, "in");
  CHECK(result.status == 3);
  CHECK(result.out == "in");
  CHECK(result.err == "err\n");
  CHECK_THROWS_WITH(run_process({.arguments = {"no-such-program"}}), Catch::Contains("no-such-program"));
}

TEST_CASE("parallel work reports its first failure") {
  const auto fail_from_three = [](std::size_t index) {
    if (index >= 3) throw Error(std::to_string(index));
  };
  CHECK_THROWS_WITH(parallel_for(100, 4, fail_from_three), "3");
}

}  // namespace
}  // namespace rootsmith
