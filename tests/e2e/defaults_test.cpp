// These cases check defaults that tests/twins cannot, because Debian's compiler has nothing to compare them
// with.
#include <catch2/catch.hpp>

#include "each_toolchain.hpp"

namespace rootsmith::test {
namespace {

struct WithName : Workspace {
  std::string use(const std::string& name, const std::string& script) const {
    INFO(name);
    return sh("TOP=$1; source \"$1/activate\"; T=$host_alias\n" + script, {installed_toolchain(name)});
  }
};

constexpr auto derived_clang = "armv7-linux-gnueabihf.2.13";

// Prints the protections that a program has, and then whether each can be switched off.
std::string protections(const Workspace& workspace, const std::string& base) {
  workspace.write_spec("hard", "extends: " + base + "\ntarget: {hardening: true}");
  workspace.must({"install", "hard.yaml", "hard"});
  workspace.write("copy.c", R"(#include <stdio.h>
    #include <string.h>
    int main(int count, char** words) { char small[8]; strcpy(small, words[count - 1]); return puts(small) < 0; })");
  return workspace.sh(R"(source hard/activate; T=$host_alias; ulimit -c 0
    marks() { $CC -Werror "$@" copy.c -o copy; { $T-readelf -Wdl --dyn-syms copy; $CC "$@" -dM -E copy.c; } |
      grep -oE '__stack_chk_fail|__strcpy_chk|BIND_NOW|GNU_RELRO|__CET__|__ARM_FEATURE_BTI_DEFAULT' | LC_ALL=C sort -u | xargs; }
    marks -O2; $T-run ./copy short; $T-run ./copy far-too-long-for-it 2>/dev/null || echo $?
    rootsmith audit --hardening --spec hard.yaml copy >&2
    marks -O0 | grep -c __strcpy_chk || true
    marks -O2 -fno-stack-protector -D_FORTIFY_SOURCE=0 -Wl,-z,lazy | grep -cE 'chk|NOW' || true)");
}

TEST_CASE_METHOD(Workspace, "target.hardening protects a program, unless its own flags say otherwise",
                 "[.full]") {
  CHECK(protections(*this, "aarch64-linux-gnu.2.17") ==
        "BIND_NOW GNU_RELRO __ARM_FEATURE_BTI_DEFAULT __stack_chk_fail __strcpy_chk\nshort\n134\n0\n0\n");
  CHECK(protections(*this, derived_clang) ==
        "BIND_NOW GNU_RELRO __stack_chk_fail __strcpy_chk\nshort\n134\n0\n0\n");
}

TEST_CASE_METHOD(WithName, "clangd finds the standard library, with no option", "[.full]") {
  write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.20)\nproject(a CXX)\nadd_executable(a a.cc)\n");
  write("a.cc", "#include <vector>\nint main() { return std::vector<int>().size(); }\n");
  const std::string check = R"(
    cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON >&2; cmake -B build | grep -c 'cache to be deleted' || true
    { clangd --check=a.cc 2>&1 || true; } | grep -o 'file not found\|completed, 0 errors\|completed'; rm -r build)";
  CHECK(use("aarch64-linux-gnu.2.17", check) == "0\ncompleted, 0 errors\n");
  CHECK(use("x86_64-linux-gnu.2.17", check) == "0\ncompleted, 0 errors\n");
  // Debian 12's clangd finds libc++ 19, but is too old to parse it.
  CHECK_THAT(use(derived_clang, check), Catch::StartsWith("0\ncompleted"));
}

TEST_CASE_METHOD(WithName, "CMake searches the folders that a project names, and no others of its own") {
  for (const auto* file : {"source/include/stdio.h", "source/include/own.h", "source/vendored/small.h",
                           "build/lib/libown.a", "build/sdk/libsdk.a", "late/lib/cmake/Late/LateConfig.cmake",
                           "source/cmake/OwnConfig.cmake", "root/include/rooted.h"})
    write(file, "");
  write("source/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
    project(p C)
    find_path(a stdio.h)
    find_path(b own.h)
    find_path(c small.h HINTS ${CMAKE_SOURCE_DIR}/vendored)
    find_library(d own)
    find_library(e sdk PATHS ${CMAKE_BINARY_DIR}/sdk)
    set(Late_ROOT ${TOP}/late)
    find_package(Late QUIET)
    find_package(Own QUIET)
    list(APPEND CMAKE_FIND_ROOT_PATH ${TOP}/root)
    find_path(f rooted.h)
    set(ZLIB_ROOT /usr)
    find_package(ZLIB QUIET)
    file(WRITE ${TOP}/found "${a} ${b} ${c} ${d} ${e} ${Late_DIR} ${Own_DIR} ${f} ${ZLIB_INCLUDE_DIR}"))");
  CHECK(use("x86_64-linux-gnu.2.17", R"(cmake -S source -B build -DTOP="$PWD" >&2
    sed -e "s|$TOP/$T/||" -e "s|$PWD/||g" found)") ==
        "sysroot/usr/include b-NOTFOUND source/vendored d-NOTFOUND build/sdk/libsdk.a late/lib/cmake/Late "
        "Own_DIR-NOTFOUND root/include ZLIB_INCLUDE_DIR-NOTFOUND");
}

TEST_CASE_METHOD(
    WithName, "a makefile that sets CC to the host's compiler says so, and a tool for the build does not") {
  write("a.c", "int main(void) { return 0; }");
  write("Makefile",
        "CC= gcc -std=gnu99\napp: a.c\n\t$(CC) -o app a.c\ntool: a.c\n\t$(CC_FOR_BUILD) -o tool a.c\n");
  CHECK(use("aarch64-linux-gnu.2.17",
            R"(make -s app 2>&1 | cut -d. -f1; make -s tool 2>&1; gcc --version 2>&1 >/dev/null
    rm app; make -s app CC="$CC" 2>&1; $T-run ./app)") ==
        "gcc: warning: this builds for this machine, and not for aarch64-unknown-linux-gnu\n");
}

TEST_CASE_METHOD(Workspace, "Go builds again when a C library of the sysroot changes") {
  write("project/go.mod", "module it\ngo 1.19\n");
  write("project/part/part.go",
        "package part\n// #cgo LDFLAGS: -lanswer\n// int answer(void);\nimport \"C\"\n"
        "func Answer() int { return int(C.answer()) }\n");
  write("project/main.go", "package main\nimport \"it/part\"\nfunc main() { println(part.Answer()) }\n");
  write_spec("it", R"(extends: aarch64-linux-gnu.2.17
libraries:
  - name: answer
    source: {folder: answer}
    build: script
    script: $CC -c answer.c; mkdir -p $DESTDIR/usr/$LIBDIR; $AR rc $DESTDIR/usr/$LIBDIR/libanswer.a answer.o)");
  CHECK(sh(R"x(export GOCACHE=$1; mkdir answer
    answer() { echo "int answer(void) { return $1; }" >answer/answer.c; }
    try() { (cd project; go build -trimpath; $host_alias-run ./it 2>&1); }
    answer 1; rootsmith install it.yaml tools >&2; source tools/activate; try
    in_image=$(rootsmith run it.yaml -- printenv CGO_LDFLAGS); [[ $in_image == "$CGO_LDFLAGS" ]]
    answer 2; rootsmith install it.yaml tools >&2; try
    answer 3; $CC -c answer/answer.c; $AR rc "$(find tools -name libanswer.a)" answer.o; try)x",
           {shared_store().string() + "-clients/go"}) == "1\n2\n3\n");
}

TEST_CASE_METHOD(WithName,
                 "on a derived floor, no shared library links that calls a newer glibc's function") {
  write("calls.c", "long getrandom(), __explicit_bzero_chk(); long call(void) { return FUNCTION(0, 0, 0); }");
  write("asks.c", "long getrandom() __attribute__((weak)); int has(void) { return !!getrandom; }");
  write("own.c", "long getrandom(void) { return 4; }");
  CHECK(use(derived_clang, R"(
    for name in getrandom __explicit_bzero_chk; do
      $CC -w -shared -fPIC -DFUNCTION=$name calls.c 2>&1 | grep -om1 "section: $name" || true
    done
    $CC -w -shared -fPIC asks.c
    $CC -w -shared -fPIC -DFUNCTION=getrandom calls.c own.c)") ==
        "section: getrandom\nsection: __explicit_bzero_chk\n");
}

TEST_CASE_METHOD(WithName, "a derived floor offers no sanitizer that reads glibc's structures") {
  write_spec("checked", std::string("extends: ") + derived_clang + "\nllvm: {with: [asan]}");
  CHECK_THAT(call({"check", "checked.yaml"}).err,
             Catch::Contains("checked.yaml:4") && Catch::Contains("Take ubsan"));
  write("a.c", "int main(void) { return 0; }");
  CHECK(use("aarch64-linux-gnu.2.26", R"($CC -fsanitize=undefined a.c; $T-run ./a.out
    { $CC -fsanitize=undefined,address -c a.c 2>&1 || true; } | grep -o 'address needs a real glibc'
    echo 'long f(void) { long gettid(void); return gettid(); }' | { $CC -shared -fPIC -xc - 2>&1 || true; } | grep -om1 'undefined reference to .gettid')") ==
        "address needs a real glibc\nundefined reference to `gettid\n");
}

TEST_CASE_METHOD(WithName, "-lcrypt links with a sysroot from which conda-forge has cut all of it") {
  write("hash.c",
        "#include <crypt.h>\n#include <stdio.h>\nint main(void) { puts(crypt(\"secret\", \"$1$ab\")); }");
  CHECK(use("x86_64-linux-gnu.2.28", "$CC hash.c -lcrypt; $T-run ./a.out") ==
        sh("openssl passwd -1 -salt ab secret"));
}

}  // namespace
}  // namespace rootsmith::test
