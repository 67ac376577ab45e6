// These cases check how our runtime libraries mix with other compilers', and how they are shipped.
// tests/twins cannot compare that with Debian's compiler.
#include <catch2/catch.hpp>

#include "each_toolchain.hpp"

namespace rootsmith::test {
namespace {

// These toolchains' programs also run on this machine, so they can be mixed with code from the host's g++.
struct ForThisMachine : Workspace {
  std::string use(const std::string& name, const std::string& script) const {
    return sh(R"x(THEIRS=${THEIRS-$(command -v g++)}
      cp "$ROOTSMITH_DATA"/tests/e2e/mixed/* .
      source "$1/activate"; RUNTIME=$1/$host_alias/runtime
      )x" + script,
              {installed_toolchain(name)});
  }
};

constexpr auto opens_plugin = R"(
  $CXX -std=c++17 -pthread -shared -fPIC plugin.cc -o plugin.so
  cp "$RUNTIME"/*c++-rootsmith.so.* .
  for flags in "${CATCHES-}" -static-libstdc++ "-static-libstdc++ -rdynamic ${CATCHES-}"; do
    $THEIRS -w -std=c++11 -pthread $flags host.cc -o host -ldl
    ./host local; ./host global
  done | uniq -c | xargs
)";

constexpr auto uses_their_library = R"(
  $THEIRS -std=c++11 -O2 -pthread -shared -fPIC theirs.cc -o libtheirs.so
  $CXX -std=c++17 -pthread ours.cc ./libtheirs.so -o ours
  ./ours
)";

TEST_CASE_METHOD(ForThisMachine, "a plug-in works in another compiler's process, and harms nothing there") {
  CHECK(use("x86_64-linux-gnu.2.17", std::string("CATCHES=-DCATCHES") + opens_plugin) == "6 plugin ok ff\n");
}

TEST_CASE_METHOD(ForThisMachine,
                 "it does so where the two have the same inline code, and one's takes the other's place") {
  CHECK(use("x86_64-linux-gnu.2.17", R"(
    $THEIRS -w -std=c++11 -pthread -rdynamic -DEXPORTS_STREAMS host.cc -o host -ldl
    $CXX -std=c++17 -pthread -shared -fPIC plugin.cc -o plugin.so
    cp "$RUNTIME"/*c++-rootsmith.so.* .
    ./host local
    echo '#include <future>
      extern "C" int NAME() { return std::async(std::launch::async, [] { return 1; }).get(); }' >later.cc
    $THEIRS -O2 -pthread -shared -fPIC -DNAME=theirs later.cc -o libtheirs.so
    echo 'int theirs(void), ours(void); int main(void) { return theirs() + ours(); }' >both.c
    for flag in -O2 -static-libstdc++; do
      $CXX -O2 $flag -pthread -shared -fPIC -DNAME=ours later.cc -o libours.so
      for order in './libtheirs.so ./libours.so' './libours.so ./libtheirs.so'; do
        $CC both.c $order -o both; ./both || echo $?
      done
    done)") == "plugin ok ff\n2\n2\n2\n2\n");
}

TEST_CASE_METHOD(ForThisMachine, "it does no harm to a C++ library that the process opens after it") {
  write("later.c", R"(#include <dlfcn.h>
    #include <stdio.h>
    int main(void) {
      dlopen("./plugin.so", RTLD_NOW | RTLD_GLOBAL);
      const char* fault = ((const char* (*)(void))dlsym(dlopen("./libtheirs.so", RTLD_NOW), "_Z10their_workv"))();
      return puts(dlerror() ? "unloadable" : fault ? fault : "ok") < 0;
    })");
  CHECK(use("x86_64-linux-gnu.2.17", R"(
    $CXX -std=c++17 -pthread -shared -fPIC plugin.cc -o plugin.so
    cp "$RUNTIME"/*c++-rootsmith.so.* .
    $THEIRS -pthread -shared -fPIC theirs.cc -o libtheirs.so
    $CC_FOR_BUILD later.c -ldl; ./a.out)") == "ok\n");
}

TEST_CASE_METHOD(ForThisMachine, "a program shares its runtime with a library of the system's compiler") {
  CHECK(use("x86_64-linux-gnu.2.17", uses_their_library) == "ok ok ff 1.5 theirs 0\n");
}

TEST_CASE_METHOD(ForThisMachine, "both hold with a much older libstdc++, and with a newer one", "[.full]") {
  const std::string version = GENERATE("7.3", "16.2");
  const auto theirs = with_clients("gxx_impl_linux-64=" + version + " libstdcxx-ng=" + version) +
                      "THEIRS=$(echo $CLIENTS/bin/*-g++) CATCHES=-DCATCHES";
  CHECK(use("x86_64-linux-gnu.2.17", theirs + opens_plugin + uses_their_library) ==
        "6 plugin ok ff\nok ok ff 1.5 theirs 0\n");
}

TEST_CASE_METHOD(ForThisMachine,
                 "Clang's plug-in works there too, and the audit fails its use of their library", "[.full]") {
  write("caller.cc", "void fail(); int main() { try { fail(); } catch (...) {} }");
  CHECK(use("x86_64-linux-gnu.2.17:clang", opens_plugin + std::string(R"(
    $THEIRS -shared -fPIC theirs.cc -o libtheirs.so
    $CXX caller.cc -L. -ltheirs -Wl,-rpath,'$ORIGIN' -o caller
    rootsmith audit --system debian12 caller | grep -o 'error: .*' || true
    rootsmith audit --system debian12 --allow-file caller caller | grep -o 'another C++ runtime')")) ==
        "6 plugin ok ff\nerror: uses libc++, and libtheirs.so uses libstdc++, so exceptions and streams "
        "cannot pass "
        "between them [runtime]\nanother C++ runtime\n");
}

TEST_CASE_METHOD(ForThisMachine, "on musl, Clang's plug-in works in a process with libstdc++", "[.full]") {
  write_spec("theirs", "extends: x86_64-linux-musl:gcc-14.2\ngcc: {runtimes: shared}");
  must({"install", "theirs.yaml", "theirs"});
  CHECK(use("x86_64-linux-musl", R"(
    $CXX -std=c++17 -shared -fPIC plugin.cc -o plugin.so
    cp "$RUNTIME"/* .
    source theirs/activate
    $CXX -w host.cc -o host; $host_alias-run ./host local; $host_alias-run ./host global)") ==
        "plugin ok ff\nplugin ok ff\n");
}

TEST_CASE_METHOD(EachToolchain,
                 "the audit names the runtime that a library needs, and its remedy is enough") {
  const auto said = use(R"x(
    mkdir ship; $CXX -shared -fPIC thrower.cc -o ship/thrower.so
    for judge in "--spec )x" +
                        name + R"x(" "--target $T --glibc 2.41"; do
      rootsmith audit $judge ship >said && echo passes
      grep -o 'Copy TRIPLE/runtime/libstdc++-rootsmith.so.[0-9]* from the toolchain into the folder of thrower.so\.' said
    done | uniq | sed 's/so\.[0-9]*/so.N/'
    cp "$TOP/$T/$(grep -o 'runtime/[^ ]*' said)" ship
    ls "$TOP/$(grep -o 'share/licences/[^.]*' said)/" | grep GPL
    for more in "$TOP/$T"/runtime/libatomic-rootsmith.*; do cp "$more" ship; done
    rootsmith audit --spec )x" +
                        name + " ship >&2");
  CHECK(said ==
        "Copy TRIPLE/runtime/libstdc++-rootsmith.so.N from the toolchain into the folder of "
        "thrower.so.\nGPL-3\n");
}

TEST_CASE_METHOD(EachArm64Gcc, "the audit fails a program that hides its runtime from a C++ library") {
  write("part.cc", "void fail() { throw 1; }");
  write("main.cc", "void fail(); int main() { try { fail(); } catch (int) {} }");
  write("all-local", "{ local: *; };");
  CHECK(with_toolchain(*this, shipped_toolchain(name), R"(
    mkdir ship; cp "$TOP/$T"/runtime/*-rootsmith.* ship
    $CXX -shared -fPIC part.cc -o ship/libpart.so
    for flags in -s -Wl,--exclude-libs,ALL -Wl,--version-script=all-local; do
      $CXX main.cc -Lship -lpart -Wl,-rpath,'$ORIGIN' $flags -o ship/main
      rootsmith audit --system rhel7 ship | grep -o '\[runtime\]\|^[0-9]* files passed' | tr -d 0-9 || true
    done)") == " files passed\n files passed\n[runtime]\n");
}

TEST_CASE_METHOD(EachToolchain,
                 "with -static-libstdc++, a plug-in is one file that exports next to nothing of it") {
  write("plugin.cc", R"(#include <iostream>
    extern "C" [[gnu::visibility("default")]] void fail() { std::cout.flush(); throw std::runtime_error("from a library"); })");
  CHECK(use(R"(
    $CXX -O2 -fvisibility=hidden -static-libstdc++ -shared -fPIC plugin.cc -o thrower.so
    $NM -D --defined-only thrower.so | awk '$3 !~ /^_*(init|fini|end|edata|bss_.*|end__)$|__once_/ { print $3 }'
    $T-readelf -d thrower.so | grep -c 'c++' || true
    $CXX -std=c++20 modern.cc -ldl -o modern && $T-run ./modern)") == "fail\n0\nok\n");
}

TEST_CASE_METHOD(Workspace, "a stripped hello stays small, though it exports its runtime") {
  write("hello.cc", "#include <iostream>\nint main() { std::cout << \"hello\\n\"; }");
  write("all-local", "{ local: *; };");
  const auto growth = with_toolchain(*this, shipped_toolchain("centos7-aarch64-prebuilt"), R"x(
    $CXX -s hello.cc -o usual; $CXX -s hello.cc -Wl,--version-script=all-local -o closed
    echo $(($(stat -c %s usual) - $(stat -c %s closed))))x");
  CHECK(std::stol(growth) < 500'000);
}

TEST_CASE_METHOD(Workspace, "a release ships the runtimes that its libraries need, with their licences") {
  write("source/part.cc", "#include <string>\nextern \"C\" int answer() { return std::stoi(\"42\"); }");
  write("source/wide.c", "_Atomic struct { long parts[3]; } wide; void clear(void) { wide = wide; }");
  write("source/main.c", "int answer(void); int main(void) { return answer(); }");
  write("source/build.sh", R"(mkdir -p dist/bin dist/lib/plugins
    $CXX -shared -fPIC part.cc -o dist/lib/libpart.so
    $CC -shared -fPIC wide.c -Wl,-rpath,'$ORIGIN/..' -o dist/lib/plugins/wide.so
    $CC main.c -Ldist/lib -lpart -Wl,-rpath,'$ORIGIN/../lib' -o dist/bin/main)");
  const std::string bundle = GENERATE("false", "true");
  write_spec("it",
             "extends: centos7-aarch64-prebuilt\nrelease: {source: source, command: sh -e build.sh, "
             "collect: [dist], bundle: " +
                 bundle + "}");
  must({"build", "it.yaml", "--only", "release"});
  // QEMU is run directly, because TRIPLE-run would find the toolchain's own copies of the runtime libraries.
  CHECK(sh(R"x(tar xf out/it-release.tar.zst; cd it
    find dist -name '*-rootsmith.*' | sort
    ls licences/libstdc++ licences/libatomic | grep -c -e GPL-3 -e EXCEPTION
    readelf -d dist/lib/plugins/wide.so | grep -o '(R.*PATH)'
    "$1"/libexec/qemu-aarch64 -L "$1"/aarch64-unknown-linux-gnu/sysroot \
      -E LD_LIBRARY_PATH="$(dirname "$(find "$1"/lib -name libgcc_s.so.1 | head -1)")" dist/bin/main || echo $?)x",
           {shipped_toolchain("centos7-aarch64-prebuilt")}) ==
        (bundle == "true"
             ? "dist/lib/libatomic-rootsmith.so.15\ndist/lib/libstdc++-rootsmith.so.15\n4\n(RPATH)\n42\n"
             : "dist/lib/libstdc++-rootsmith.so.15\ndist/lib/plugins/"
               "libatomic-rootsmith.so.15\n4\n(RPATH)\n42\n"));
}

TEST_CASE_METHOD(Workspace, "a toolchain whose libraries have a runtime of their own fails its trial") {
  write("recipes/private/recipe.yaml", R"x(schema: 1
steps:
  install:
    write:
      - {path: lib/gcc/@CONDA_TRIPLE@/15.2.0/for-shared/libstdc++.so, text: "INPUT(-l:libstdc++.a -lpthread -ldl)"}
)x");
  write_spec("private", "extends: centos7-aarch64-prebuilt\nrecipes: [recipes]\ntools: [private]");
  const auto result = call({"build", "private.yaml", "--only", "toolchain"});
  CHECK(result.status == 1);
  CHECK_THAT(result.err, Catch::Contains("do not share one C++ runtime"));
}

}  // namespace
}  // namespace rootsmith::test
