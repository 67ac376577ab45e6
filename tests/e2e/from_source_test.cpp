#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

TEST_CASE_METHOD(Workspace, "binutils build from source with shared libraries, and still move", "[.full]") {
  // Without optimisation, it compiles in half the time.
  write_spec("tools",
             "extends: centos7-aarch64\ngcc: null\nrootfs: null\nimage: null\n"
             "binutils: {configure+: [--enable-shared, CFLAGS=-O0, CXXFLAGS=-O0]}");
  must({"build", "tools.yaml", "--only", "toolchain"});
  fs::create_directory_symlink(unpack_toolchain("tools"), folder / "linked");
  CHECK(with_toolchain(*this, shipped_toolchain("centos7-aarch64-prebuilt"), R"(
    ours=linked/$T/bin
    $ours/as --version | grep -o 'Binutils. 2.40'
    $ours/readelf -d $ours/as | grep -o -e 'libbfd-2.40' -e 'ORIGIN' | LC_ALL=C sort -u
    for linker in bfd gold; do
      link="$CXX -B $ours --sysroot=linked/$T/sysroot -fuse-ld=$linker -fno-use-linker-plugin"
      $link -shared -fPIC thrower.cc -o thrower.so
      $link -std=c++20 -Wl,-v modern.cc -ldl -o program 2>&1 | grep '^GNU'
      $T-run ./program
    done)") ==
        "Binutils) 2.40\nORIGIN\nlibbfd-2.40\nGNU ld (GNU Binutils) 2.40\nok\nGNU gold (GNU Binutils 2.40) "
        "1.16\nok\n");
}

TEST_CASE_METHOD(Workspace,
                 "flags and patches reach configure as typed, and its failure can be looked into") {
  write("source/configure",
        "#!/bin/sh\nprintf '[%s]\\n' \"$@\" | tee arguments | tail -2\necho 'error: unpatched'\nexit 1\n");
  write("my fix.patch",
        "--- a/configure\n+++ b/configure\n@@ -3 +3 @@\n-echo 'error: unpatched'\n+echo 'error: patched'\n");
  const auto digest =
      sh("chmod +x source/configure; tar cf source.tar source; sha256sum source.tar").substr(0, 64);
  write_spec("fake",
             "target: {triple: arm64}\nbinutils:\n  version: 9.9\n  patches: [my fix.patch]\n"
             "  source: {url: 'file://" +
                 (folder / "source.tar").string() + "', sha256: " + digest +
                 "}\n"
                 R"x(  configure: ["--with-a=b c 'd' \"e\"", "--with-f=$(touch g) *"])x");

  const auto result = call({"build", "fake.yaml"});
  CHECK(result.status == 1);
  CHECK_THAT(result.err,
             Catch::Contains("[--with-a=b c 'd' \"e\"]\n  | [--with-f=$(touch g) *]\n  | error: patched"));
  write("errors", result.err);
  CHECK(sh(R"x(
    head -1 "$(sed -n 's/.*The whole log: //p' errors)"
    eval "shell=$(sed -n 's/.*A shell in its sandbox: //p' errors)"
    "$shell" -c 'tail -1 /build/obj/arguments'
    rm -rf "${shell%/shell}")x") == "applying 001-my fix.patch\n[--with-f=$(touch g) *]\n");
}

TEST_CASE_METHOD(Workspace, "Clang's programs for ARMv6 run on a real glibc 2.13", "[.real-glibc]") {
  link_real_armv6_sysroot("tree");
  write_spec("pi", "extends: armv6-linux-gnueabihf.2.13\nsysroot: {path: tree}");
  must({"build", "pi.yaml", "--only", "toolchain"});
  CHECK(manifest("pi")["target"]["qemu_cpu"] == "arm1176");
  CHECK(manifest("pi")["toolchain"]["llvm"]["features"]["c++"] == true);
}

TEST_CASE_METHOD(Workspace, "the ARMv6 recipe builds a working GCC on a real glibc 2.13", "[.real-glibc]") {
  link_real_armv6_sysroot("tree");
  write_spec("pi",
             "extends: raspbian7-armv6\nsysroot: {path: tree}\nrootfs: null\nimage: null\n"
             "gcc: {configure+: [--enable-shared, --enable-host-shared]}");
  must({"build", "pi.yaml", "--only", "toolchain"});
  const auto built = manifest("pi");
  CHECK(built["target"]["qemu_cpu"] == "arm1176");
  for (const auto* feature : {"c", "static", "c++", "fortran", "lto"})
    CHECK(built["toolchain"]["features"][feature] == true);
  write("caught.cc", R"(
    #include <atomic>
    #include <iostream>
    std::atomic<long long> count;
    int main() { try { throw ++count; } catch (long long) { std::cout << "ok\n"; } })");
  // With --enable-shared, GCC gives libgomp's locks symbol versions.
  write("locks.c", R"(
    #include <omp.h>
    int held(void) { omp_nest_lock_t it; omp_init_nest_lock(&it); omp_set_nest_lock(&it); return omp_test_nest_lock(&it); })");
  write("main.c", "int held(void); int main(void) { return held() != 2; }");
  CHECK(with_toolchain(*this, unpack_toolchain("pi"), R"x(
    $CC -fopenmp main.c locks.c -o whole; $T-run ./whole
    $CC -fopenmp -shared -fPIC locks.c -o liblocks.so; cp "$TOP/$T"/runtime/*-rootsmith.* .
    $CC main.c -L. -llocks -Wl,-rpath,'$ORIGIN' -o parts; $T-run ./parts
    for library in gcc atomic stdc++; do $T-readelf -A "$($CC -print-file-name=lib$library.a)"; done |
      grep -o 'Tag_CPU_arch: v[6-9].*' | sort -u
    $CXX -static caught.cc -o caught && $T-run ./caught)x") == "Tag_CPU_arch: v6\nok\n");
}

// The sandboxed steps that a build would or might run.
Strings uncached_commands(const Workspace& workspace, const std::string& spec) {
  Strings names;
  const auto plan = Json::parse(workspace.must({"plan", spec, "--json"}).out);
  for (const auto& step : plan["jobs"][0]["steps"]) {
    if (step["sandboxed"] == true && step["state"] != "cached") names.push_back(step["name"]);
  }
  return names;
}

TEST_CASE_METHOD(Workspace, "plan says that another image package rebuilds no compiler") {
  const auto name = GENERATE(from_range(toolchains_under_test()));
  shipped_toolchain(name);
  write_spec("more", "extends: " + name + "\nrootfs: {packages+: [ed]}");
  CHECK(uncached_commands(*this, "more.yaml") ==
        Strings{"more: install essential packages", "more: install rootfs packages"});
}

void check_library_rebuilds_no_compiler(const Workspace& workspace, const std::string& name,
                                        const std::string& library) {
  shipped_toolchain(name);
  workspace.write_spec(
      "more", "extends: " + name + "\nrootfs: null\nimage: null\nsysroot: {packages+: [" + library + "]}");
  CHECK(uncached_commands(workspace, "more.yaml") == Strings{"more: trial"});
}

TEST_CASE_METHOD(Workspace, "plan says that another sysroot library rebuilds no compiler") {
  check_library_rebuilds_no_compiler(*this, "centos7-aarch64-prebuilt", "libdrm-conda-aarch64");
}

TEST_CASE_METHOD(Workspace, "nor does it rebuild a compiler from source", "[.full]") {
  check_library_rebuilds_no_compiler(*this, "centos7-aarch64", "libdrm-conda-aarch64");
  check_library_rebuilds_no_compiler(*this, "debian12-armv7", "libbz2-dev");
}

}  // namespace
}  // namespace rootsmith::test
