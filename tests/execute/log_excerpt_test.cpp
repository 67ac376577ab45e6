#include "execute/log_excerpt.hpp"

#include <catch2/catch.hpp>

#include "base/text.hpp"

namespace rootsmith::execute {
namespace {

std::string repeated(const std::string& line, int count) {
  std::string lines;
  while (count-- > 0) lines += line + "\n";
  return lines;
}

TEST_CASE("the excerpt of a log is the first error, not the noise after it") {
  const auto noise = repeated("gcc -c other.c", 100);
  const auto excerpt =
      log_excerpt(noise + "a.c:1: error: no such type\nmake[1]: *** [a.o] Error 1\nlater\n" + noise);
  CHECK_THAT(excerpt, Catch::Contains("no such type") && Catch::EndsWith("Error 1"));
  CHECK(split(excerpt, '\n').size() == 5);
}

TEST_CASE("the excerpt has the cause, whatever a wrapper says before and after it") {
  const std::string cause = GENERATE(
      "a.c:1:10: fatal error: absent.h: No such file or directory", "a.cc:7:3: error: 'x' was not declared",
      "a.c:(.text+0x5): undefined reference to `f'", "ld.lld: error: undefined symbol: f",
      "ld: cannot find -lfoo", "error[E0425]: cannot find value `x` in this scope",
      "./main.go:4:2: undefined: x", "CMake Error at CMakeLists.txt:3 (find_package):",
      "meson.build:3:0: ERROR: Dependency \"foo\" not found", "configure: error: no zlib",
      "sh: 1: bison: not found", "ModuleNotFoundError: No module named 'numpy'",
      "cp: error writing 'a': No space left on device",
      "qemu: uncaught target signal 4 (Illegal instruction)");
  const int traceback = GENERATE(0, 80, 1000);
  const auto excerpt = log_excerpt(
      "  error: subprocess-exited-with-error\n" + repeated("copying a file", 35) + "    " + cause + "\n" +
      repeated("  File \"setup.py\", in run", traceback) + "ERROR: Failed to build wheels\n");
  CHECK_THAT(excerpt, Catch::Contains(cause) && Catch::EndsWith("Failed to build wheels"));
  CHECK(split(excerpt, '\n').size() < 35);
}

TEST_CASE("the excerpt goes past complaints that the build lived with") {
  const std::string harmless = GENERATE("make: *** No rule to make target 'clean'.  Stop.",
                                        "sh: 1: git: not found", "probe: error: no such flag");
  const std::string cause = GENERATE("a.c:1:1: error: no such type", "the licence file is missing");
  CHECK_THAT(log_excerpt(harmless + "\n" + repeated("gcc -c other.c", 60) + cause + "\n"),
             Catch::EndsWith(cause));
}

TEST_CASE("the excerpt has no colours, no overwritten text, and the end of a long line") {
  CHECK(log_excerpt("10%\r\33[01ma.c:1: \33[31merror: \33[m\33[Kno\r\n") == "  | a.c:1: error: no");
  const auto excerpt = log_excerpt("ld " + std::string(5000, 'x') + ": undefined reference to f\n");
  CHECK_THAT(excerpt, Catch::EndsWith("undefined reference to f"));
  CHECK(excerpt.size() < 1000);
  CHECK(log_excerpt("").empty());
}

}  // namespace
}  // namespace rootsmith::execute
