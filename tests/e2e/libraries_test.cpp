#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

struct WithLibraries : Workspace {
  // Packs the folder of that name, and returns the start of its entry in a spec.
  std::string entry(const std::string& name) const {
    const auto digest = sh(R"(tar cf "$1.tar" "$1"; sha256sum "$1.tar")", {name}).substr(0, 64);
    return "- {name: " + name + ", source: {url: 'file://" + (folder / (name + ".tar")).string() +
           "', sha256: " + digest + "}, ";
  }

  void write_libraries(const std::string& entries) const {
    write_spec("libs",
               "extends: centos7-aarch64-prebuilt\nrootfs: null\nimage: null\nlibraries:\n" + entries);
  }
};

TEST_CASE_METHOD(WithLibraries, "libraries build on one another, into the sysroot or a tarball") {
  write("first/first.c", "const char* first(void) { return WORDS; }");
  write("first/CMakeLists.txt", R"(
    cmake_minimum_required(VERSION 3.20)
    project(first C)
    add_library(first SHARED first.c)
    target_compile_definitions(first PRIVATE "WORDS=\"${WORDS}\"")
    install(TARGETS first))");
  write("second/second.c", "const char* first(void); const char* second(void) { return first(); }");
  write(
      "second/meson.build",
      "project('second', 'c')\nshared_library('second', 'second.c', link_args: '-lfirst', install: true)\n");
  write("third/third.c", "#include <stdio.h>\nconst char* second(void); int main() { puts(second()); }");
  write("third/configure",
        "#!/bin/sh\nprintf 'all:; $(CC) %s/third.c -lsecond -o third\\n"
        "install:; install -D third $(DESTDIR)/usr/bin/third\\n' \"${0%/*}\" >Makefile\n");
  sh("chmod +x third/configure");
  write_libraries(entry("first") + "build: cmake, flags: ['-DWORDS=two words']}\n" + entry("second") +
                  "build: meson}\n" + entry("third") + "build: autotools, into: tarball}");
  must({"build", "libs.yaml"});
  CHECK(with_toolchain(*this, unpack_toolchain("libs"), R"(
    tar tf out/libs-sysroot.tar.zst | grep -oE 'first.so|second.so|third'
    tar xf out/libs-library-third.tar.zst
    $T-run usr/bin/third)") == "first.so\nsecond.so\ntwo words\n");
}

TEST_CASE_METHOD(WithLibraries, "a library's variables reach its build, and never the recipe's own") {
  write("blas/configure", R"(#!/bin/sh
    echo "$1 $2 $TARGET $BUILD $SOURCE $SYSTEM" >/out/seen
    echo 'all install:;' >Makefile)");
  sh("chmod +x blas/configure");
  write_libraries(
      entry("blas") +
      "build: autotools, into: tarball, env: {TARGET: ARMV8, BUILD: release, SOURCE: a, SYSTEM: b}}");
  must({"build", "libs.yaml", "--only", "library"});
  CHECK(sh("tar xOf out/libs-library-blas.tar.zst seen") ==
        "--build=x86_64-conda-linux-gnu --host=aarch64-unknown-linux-gnu ARMV8 release a b\n");
}

TEST_CASE_METHOD(WithLibraries, "the shell of a failed library has the environment of the failing line") {
  write("broken/file", "");
  write_libraries(entry("broken") + "build: script, env: {MINE: a b}, script: 'false'}");
  write("errors", call({"build", "libs.yaml", "--only", "sysroot"}).err);
  CHECK(sh(R"x(
    eval "shell=$(sed -n 's/.*A shell in its sandbox: //p' errors)"
    "$shell" -c 'command -v "$CC"; echo "$MINE"; pwd'
    rm -rf "${shell%/shell}")x") == "/toolchain/bin/aarch64-unknown-linux-gnu-gcc\na b\n/build/src\n");
}

TEST_CASE_METHOD(WithLibraries, "a library that its target cannot run fails the build") {
  write("fast/fast.c", "int add(int* to) { return __atomic_fetch_add(to, 1, __ATOMIC_SEQ_CST); }");
  write_libraries(entry("fast") + "build: script, env: {CFLAGS: -march=armv8.1-a},\n" +
                  "   script: '$CC $CFLAGS -shared fast.c -o $DESTDIR/libfast.so'}");
  const auto result = call({"build", "libs.yaml", "--only", "sysroot"});
  CHECK(result.status == 1);
  CHECK_THAT(result.err,
             Catch::Contains("library fast would not run on its target") && Catch::Contains("libfast.so"));
}

}  // namespace
}  // namespace rootsmith::test
