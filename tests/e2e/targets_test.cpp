#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

// Installs the target, and returns what a C++ program prints there, then its loader.
std::string try_target(const Workspace& workspace, const std::string& name) {
  workspace.write(
      "hello.cc",
      "#include <iostream>\nint main() { try { throw 1; } catch (int) { std::cout << \"ok\\n\"; } }\n");
  return workspace.sh(R"x(
    rootsmith install "$1" 'my tools' >&2; source 'my tools/activate'
    $CXX hello.cc -o hello && ${CXX%-*}-run ./hello
    rootsmith audit --spec "$1" hello >&2
    readelf -l hello | grep -o '/lib[^]]*')x",
                      {name});
}

TEST_CASE_METHOD(Workspace, "a target's name is installed, and its programs run") {
  const auto [name, loader] =
      GENERATE(table<std::string, std::string>({{"aarch64-linux-gnu.2.17", "/lib/ld-linux-aarch64.so.1"},
                                                {"armv7-linux-gnueabihf.2.13", "/lib/ld-linux-armhf.so.3"}}));
  CHECK(try_target(*this, name) == "ok\n" + loader + "\n");
  CHECK(sh("source 'my tools/activate'; $CXX -static -pthread hello.cc && ${CXX%-*}-run ./a.out") == "ok\n");
}

TEST_CASE_METHOD(Workspace, "so is musl, and a glibc whose headers are older than C11", "[.full]") {
  const auto [name, loader] =
      GENERATE(table<std::string, std::string>({{"x86_64-linux-musl", "/lib/ld-musl-x86_64.so.1"},
                                                {"x86_64-linux-gnu.2.12", "/lib64/ld-linux-x86-64.so.2"}}));
  CHECK(try_target(*this, name) == "ok\n" + loader + "\n");
}

TEST_CASE_METHOD(Workspace, "a name says what it picked, and its lock keeps the choice of compiler") {
  const auto* name = "aarch64-linux-gnu.2.17";
  CHECK_THAT(must({"plan", name, "--compiler", "clang"}).err,
             Contains("glibc 2.17 from conda-forge") && Contains("Clang 19.1.7"));
  CHECK_THAT(must({"plan", name, "--locked"}).err, Contains("Clang 19.1.7"));
  CHECK(call({"plan", name, "--locked", "--compiler", "gcc"}).status == 1);
  CHECK_THAT(call({"plan", "ci", "--compiler", "gcc"}).err, Contains("goes with a target's name"));
}

TEST_CASE_METHOD(Workspace, "a conda sysroot may need its own glibc, though it is newer than the tools'") {
  must({"lock", "aarch64-linux-gnu.2.34"});
  CHECK_THAT(sh("cat aarch64-linux-gnu.2.34.lock"), Contains("sysroot_linux-aarch64-2.34"));
}

TEST_CASE_METHOD(Workspace, "install replaces its own earlier work, and nothing else") {
  const Strings install{"install", "aarch64-linux-gnu.2.17", "arm"};
  write("arm/mine", "kept");
  CHECK_THAT(call(install).err, Contains("is not a toolchain that rootsmith installed"));
  sh("rm arm/mine");
  must(install);
  sh("rm arm/activate");
  must(install);
  write("arm/bin/mine", "kept");
  CHECK_THAT(call(install).err, Contains("arm/bin/mine was added or changed"));
  CHECK(sh("ls -A . arm/activate arm/bin/mine") ==
        "arm/activate\narm/bin/mine\n\n.:\naarch64-linux-gnu.2.17.lock\narm\n");
}

TEST_CASE_METHOD(Workspace, "a sysroot that is not what the spec asked for is refused") {
  const auto [change, cause] = GENERATE(table<std::string, std::string>(
      {{"target: {triple: x86_64, cpu: null}", "is not for x86_64"},
       {"sysroot: {packages+: [zlib]}", "zlib has no file in 'aarch64-conda-linux-gnu/sysroot'"}}));
  write_spec("odd", "extends: centos7-aarch64-prebuilt\ngcc: null\n" + change);
  const auto result = call({"build", "odd.yaml", "--only", "sysroot"});
  CHECK(result.status == 1);
  CHECK_THAT(result.err, Contains(cause));
  CHECK(fs::is_empty(folder / "out"));
}

TEST_CASE_METHOD(Workspace, "the quickstart's toolchain is small, and none of its programs has debug data") {
  const auto toolchain = shipped_toolchain("centos7-aarch64-prebuilt");
  must({"build", "centos7-aarch64-prebuilt", "--locked", "--only", "toolchain"});
  CHECK(fs::file_size(folder / "out/centos7-aarch64-prebuilt-toolchain.tar.zst") < 110'000'000);
  CHECK(sh(R"(find "$1" -type f -size +100k -exec file {} + | grep x86-64 >programs
    grep -c f951 programs; grep debug_info programs || (($? == 1)))",
           {toolchain}) == "1\n");
}

}  // namespace
}  // namespace rootsmith::test
