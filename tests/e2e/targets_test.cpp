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

void check_both_linkages(const Workspace& workspace, const std::string& name, const std::string& loader) {
  CHECK(try_target(workspace, name) == "ok\n" + loader + "\n");
  CHECK(workspace.sh("source 'my tools/activate'; $CXX -static hello.cc && ${CXX%-*}-run ./a.out") == "ok\n");
}

TEST_CASE_METHOD(Workspace, "a target's name is installed, and its programs run") {
  check_both_linkages(*this, "aarch64-linux-gnu.2.17", "/lib/ld-linux-aarch64.so.1");
  check_both_linkages(*this, "armv7-linux-gnueabihf.2.13", "/lib/ld-linux-armhf.so.3");
}

TEST_CASE_METHOD(Workspace, "so is one whose musl is built from source", "[.full]") {
  check_both_linkages(*this, "loongarch64-linux-musl", "/lib/ld-musl-loongarch64.so.1");
}

TEST_CASE_METHOD(Workspace, "a shared library keeps Clang's runtimes to itself, but for new and delete") {
  write("plugin.cc", R"(#include <iostream>
    extern "C" [[gnu::visibility("default")]] void fail() { std::cout.flush(); throw std::runtime_error("no"); })");
  write("between.cc", R"(#include <cstdio>
    extern "C" void fail();
    void pass_on() { struct Guard { ~Guard() { std::puts("unwound"); } } guard; fail(); })");
  write("main.cc", R"(#include <iostream>
    void pass_on();
    int main() { try { pass_on(); } catch (const std::exception& error) { std::cout << error.what(); } })");
  CHECK(sh(R"(rootsmith install armv7-linux-gnueabihf.2.13 tools >&2; source tools/activate
    $CXX -O2 -fvisibility=hidden -shared -fPIC plugin.cc -o plugin.so
    $NM -DCj --defined-only plugin.so | grep -vE '^(operator (new|delete)|_init|_fini)'
    $CXX -shared -fPIC between.cc -o between.so
    $CXX main.cc ./between.so ./plugin.so -o main && $host_alias-run ./main)") == "fail\nunwound\nno");
}

TEST_CASE_METHOD(Workspace,
                 "each GCC from source and Clang for x86-64 are installed by name, and their programs run",
                 "[.full]") {
  const auto [name, loader] = GENERATE(table<std::string, std::string>({
      {"x86_64-linux-gnu.2.13", "/lib64/ld-linux-x86-64.so.2"},
      {"i686-linux-gnu.2.12:gcc-11", "/lib/ld-linux.so.2"},
      {"riscv64-linux-gnu.2.41:gcc-12", "/lib/ld-linux-riscv64-lp64d.so.1"},
      {"armv7-linux-gnueabihf.2.13:gcc-16", "/lib/ld-linux-armhf.so.3"},
      {"s390x-linux-musl:gcc-15", "/lib/ld-musl-s390x.so.1"},
      {"s390x-linux-musl:gcc-13", "/lib/ld-musl-s390x.so.1"},
  }));
  CHECK(try_target(*this, name) == "ok\n" + loader + "\n");
  must({"build", name, "--only", "toolchain"});
  prove_toolchain(split(name, ':')[0]);
}

TEST_CASE_METHOD(Workspace, "another glibc and CPU take the same GCC, with runtimes of their own",
                 "[.full]") {
  must({"build", "i686-linux-gnu.2.12:gcc-11", "--only", "toolchain"});
  write_spec("newer", "extends: i686-linux-gnu.2.28:gcc-11\ntarget: {cpu: pentium4}");
  CHECK_THAT(must({"build", "newer.yaml", "--only", "toolchain"}).err, !Contains("gcc compiler"));
  CHECK(with_toolchain(*this, unpack_toolchain("newer"), R"(
    for flag in -O0 -march=i686; do $CC $flag -dM -E -xc /dev/null | awk '/__SSE2__/ { n++ } END { print n + 0 }'; done)") ==
        "1\n0\n");
}

TEST_CASE_METHOD(Workspace, "a prebuilt GCC for x86-64 compiles for target.cpu, unless it is told another") {
  write_spec("newer", "extends: x86_64-linux-gnu.2.17\ntarget: {cpu: x86-64-v3}");
  must({"build", "newer.yaml", "--only", "toolchain"});
  CHECK(with_toolchain(*this, unpack_toolchain("newer"), R"(
    for flag in -O0 -march=x86-64; do $CC $flag -dM -E -xc /dev/null | awk '/__AVX2__/ { n++ } END { print n + 0 }'; done)") ==
        "1\n0\n");
}

TEST_CASE_METHOD(Workspace, "Clang builds the runtimes that a spec asks for, and they pass the trial",
                 "[.full]") {
  const std::string name = GENERATE("armv7-linux-gnueabihf.2.36:clang-22", "x86_64-linux-musl:clang-19");
  write_spec("whole", "extends: " + name + "\nllvm: {with: [profile, asan, openmp]}");
  must({"build", "whole.yaml", "--only", "toolchain"});
  const auto features = manifest("whole")["toolchain"]["llvm"]["features"];
  for (const auto* feature : {"profile", "ubsan", "sanitizers", "openmp"}) CHECK(features[feature] == true);
  prove_toolchain("whole");
  proves("all of llvm.with", split(name, ':')[0]);
}

TEST_CASE_METHOD(Workspace, "Clang links statically where compiler-rt cannot compare 128-bit floats",
                 "[.full]") {
  const auto [name, flag] = GENERATE(table<std::string, std::string>(
      {{"i686-linux-gnu.2.28", "-O0"}, {"ppc64le-linux-gnu.2.28", "-mfloat128"}}));
  write("compare.c", R"(#include <stdio.h>
    volatile __float128 rising[] = {-__builtin_inff128(), -1 - 0x1p-112Q, -1, 0, 1, 1 + 0x1p-112Q, 2};
    volatile __float128 minus_zero = -0.0Q, no_number = __builtin_nanf128("");
    #define TESTS(a, b) ((a < b) | (a <= b) << 1 | (a == b) << 2 | (a != b) << 3 | (a >= b) << 4 | (a > b) << 5)
    int main(void) {
      int right = 0;
      for (int i = 0; i < 7; ++i) for (int j = 0; j < 7; ++j) right += TESTS(rising[i], rising[j]) == TESTS(i, j);
      printf("%d %d %d %d %.1f\n", right, minus_zero == rising[3], TESTS(no_number, rising[4]),
             __builtin_isunordered(rising[0], no_number), 1.5);
    })");
  CHECK(sh(R"(rootsmith install "$1" tools >&2; source tools/activate
    $CC "$2" -static compare.c && ${CC%-*}-run ./a.out)",
           {name, flag}) == "49 1 8 1 1.5\n");
}

TEST_CASE_METHOD(Workspace, "a prebuilt native GCC passes its trial", "[.full]") {
  must({"build", "centos7-aarch64-native-prebuilt", "--locked", "--only", "toolchain"});
  CHECK(sh("file -bL \"$1/bin/gcc\" | grep -o 'ARM aarch64'",
           {unpack_toolchain("centos7-aarch64-native-prebuilt")}) == "ARM aarch64\n");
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
  const auto [change, status, cause] = GENERATE(table<std::string, int, std::string>(
      {{"target: {triple: x86_64, cpu: null}", 2, "what the spec extends is for aarch64"},
       {"sysroot: {packages+: [zlib]}", 1, "zlib has no file in 'aarch64-conda-linux-gnu/sysroot'"}}));
  write_spec("odd", "extends: centos7-aarch64-prebuilt\ngcc: null\n" + change);
  const auto result = call({"build", "odd.yaml", "--only", "sysroot"});
  CHECK(result.status == status);
  CHECK_THAT(result.err, Contains(cause));
  CHECK((!fs::exists(folder / "out") || fs::is_empty(folder / "out")));
}

TEST_CASE_METHOD(Workspace, "the quickstart's toolchain is small, and none of its programs has debug data") {
  const auto toolchain = shipped_toolchain("centos7-aarch64-prebuilt");
  must({"build", "centos7-aarch64-prebuilt", "--locked", "--only", "toolchain"});
  CHECK(fs::file_size(folder / "out/centos7-aarch64-prebuilt-toolchain.tar.zst") < 100'000'000);
  CHECK(sh(R"(find "$1" -type f -size +100k -exec file {} + | grep x86-64 >programs
    grep -c f951 programs; grep debug_info programs || (($? == 1)))",
           {toolchain}) == "1\n");
}

}  // namespace
}  // namespace rootsmith::test
