#include <catch2/catch.hpp>

#include "each_toolchain.hpp"

namespace rootsmith::test {
namespace {

TEST_CASE_METHOD(EachToolchain, "a makefile's LD, OBJCOPY and OBJDUMP are the target's") {
  CHECK(use(R"($CC -c basics.c; $LD -r basics.o -o joined.o; $OBJCOPY -g joined.o
    $OBJDUMP -d joined.o | grep -c '<main>:'; $CC joined.o -lm -o program && $T-run ./program)") ==
        "1\nok\n");
}

TEST_CASE_METHOD(EachToolchain, "plain ar, ranlib and nm work on LTO objects") {
  CHECK(use(R"(
    $CC -O2 -flto -fno-fat-lto-objects -c basics.c
    { $AR rc lib.a basics.o; $RANLIB lib.a; } 2>&1
    $NM lib.a 2>&1 | grep -c -e ' T main' -e 'plugin needed'
    $CC -O2 -flto lib.a -lm -o program && $T-run ./program
    readlink "$TOP/lib/bfd-plugins/liblto_plugin.so" | cut -d/ -f1-3)") == "1\nok\n../../libexec\n");
}

TEST_CASE_METHOD(EachToolchain,
                 "the trial finds that each tool does its job, and notices one that does not") {
  must({"build", name, "--locked", "--only", "toolchain"});
  CHECK(manifest(name)["toolchain"]["features"]["tools"] == true);
  CHECK(use(R"(
    mkdir -p broken/bin; ln -s /bin/true broken/bin/$T-objdump
    source tools.sh; PATH=$PWD/broken/bin:$PATH PREFIX=$PWD/broken TARGET=$T check_tools || true)")
            .ends_with("-objdump did not do its job.\n"));
}

TEST_CASE_METHOD(EachToolchain, "no file that a build reads holds the place where the toolchain was built") {
  CHECK(use(R"(
    cd "$TOP"
    find . -lname '/*' -o -xtype l
    grep -rl --include={'*.la','*.pc',specs,'*.spec','*.cmake'} -e '/toolchain\b' -e placehold -e feedstock_root . ||
      (($? == 1)))")
            .empty());
}

TEST_CASE_METHOD(EachToolchain,
                 "the compilers work on a host that has glibc 2.17, a shell and nothing else") {
  must({"build", "centos7-x86_64", "--locked", "--only", "sysroot"});
  CHECK(use(R"(
    mkdir -p old/{work,tools,tmp,proc}; tar xf out/centos7-x86_64-sysroot.tar.zst -C old
    mkdir -p old/bin; for name in sh readlink; do cp /bin/busybox old/bin/$name; done
    old() { bwrap --ro-bind old / --ro-bind "$TOP" /tools --bind . /work --tmpfs /tmp --proc /proc --chdir /work "$@"; }
    old /tools/bin/$CXX -std=c++20 -O2 -flto -floop-nest-optimize -shared -fPIC thrower.cc -o thrower.so
    old /tools/bin/$FC numbers.f90 -o program
    for tool in ar nm objdump readelf strip gcov; do old /tools/bin/$T-$tool --version >/dev/null; done
    $T-run ./program)") == "ok\n");
}

TEST_CASE_METHOD(EachToolchain, "programs in C++20 and Fortran need no library but the old system's own") {
  CHECK(use(R"(
    $CXX -shared -fPIC thrower.cc -o thrower.so
    $FC -shared -fPIC numbers.f90 -o numbers.so
    $CC ./numbers.so -o from-library && $T-run ./from-library
    $CXX -std=c++20 modern.cc -ldl -o modern && $T-run ./modern
    $FC -fopenmp numbers.f90 -o numbers && $T-run ./numbers
    $CC -fsanitize=undefined basics.c -lm -o checked && $T-run ./checked
    $T-readelf -dV modern numbers checked >needs
    grep -E 'RPATH|RUNPATH|libstdc|libgfortran|libgomp|libatomic|san\.so|GCC_([5-9]|1[0-9]|4\.[4-9])' needs || (($? == 1)))") ==
        "ok\nok\nok\nok\n");
}

TEST_CASE_METHOD(EachToolchain, "bfd and lld link inside the sysroot, through a linked install folder") {
  CHECK(use(R"(
    ln -s "$TOP" linked; mkdir lld; ln -s /usr/bin/ld.lld lld/
    linkers=bfd
    if [[ -e linked/bin/$T-ld.gold ]]; then linkers+=' gold'; fi
    if [[ $T != s390x* ]]; then linkers+=' lld'; fi
    for linker in $linkers; do
      linked/bin/$CXX -B lld -fuse-ld=$linker -shared -fPIC thrower.cc -o thrower.so
      linked/bin/$CXX -B lld -fuse-ld=$linker -std=c++20 modern.cc -ldl -o modern
      linked/bin/$T-run ./modern
    done | uniq)") == "ok\n");
}

TEST_CASE_METHOD(EachToolchain,
                 "CMake and pkg-config find the sysroot's libraries and the user's, never the host's") {
  write("mine/lib/libmine.a", "!<arch>\n");
  write("mine/lib/pkgconfig/mine.pc", "Name: mine\nDescription: mine\nVersion: 1\n");
  write("CMakeLists.txt", R"(
    cmake_minimum_required(VERSION 3.20)
    project(trial C)
    foreach(name m mine archive)
      find_library(found_${name} ${name})
      file(APPEND ${CMAKE_BINARY_DIR}/found "${found_${name}}\n")
    endforeach()
    add_executable(basics basics.c)
    target_link_libraries(basics m)
    enable_testing()
    add_test(NAME basics COMMAND basics)
  )");
  CHECK(use(R"(
    pkg-config --exists libarchive
    { cmake -B build -G Ninja -DCMAKE_PREFIX_PATH="$PWD/mine"; ninja -C build; ctest --test-dir build --no-tests=error; } >&2
    sed -e 's|.*/sysroot/.*/|sysroot |' -e "s|$PWD/||" build/found
    export PKG_CONFIG_PATH=$PWD/mine/lib/pkgconfig
    $PKG_CONFIG --modversion mine
    $PKG_CONFIG --exists libarchive || echo absent)") ==
        "sysroot libm.so\nmine/lib/libmine.a\nfound_archive-NOTFOUND\n1\nabsent\n");
}

TEST_CASE_METHOD(EachToolchain, "Meson builds and tests with the cross file") {
  write("meson.build",
        "project('trial', 'c')\ntest('basics', executable('basics', 'basics.c', link_args: '-lm'))\n");
  CHECK_THAT(
      use(R"(meson setup build --cross-file "$TOP/meson-cross.ini" >&2; meson test -C build | tr -s ' ')"),
      Catch::Contains("Ok: 1"));
}

TEST_CASE_METHOD(Workspace, "target.cpu sets the compiler's default and QEMU's model together") {
  write_spec("newer", "extends: centos7-aarch64-prebuilt\ntarget: {cpu: armv8.1-a}\ngcc: {runtimes: shared}");
  must({"build", "newer.yaml", "--only", "toolchain"});
  CHECK(manifest("newer")["target"]["qemu_cpu"] == "cortex-a76");
  CHECK(with_toolchain(*this, unpack_toolchain("newer"), R"(
    $CC -O2 basics.c -lm -o program && $T-run ./program
    QEMU_CPU=cortex-a53 $T-run ./program || echo "status $?"
    rootsmith audit --spec newer.yaml program >&2
    rootsmith audit --spec centos7-aarch64-prebuilt program >&2 || echo "status $?"
    $CXX -shared -fPIC thrower.cc -o thrower.so
    $T-readelf -d thrower.so | grep -o 'libstdc++.so.6')") == "ok\nstatus 132\nstatus 1\nlibstdc++.so.6\n");
}

// Links with no -B or -L: the start-up files and libpng's own libz must be found.
void check_debian_sysroot(const Workspace& workspace, const fs::path& toolchain) {
  workspace.write("use.c",
                  "#include <dlfcn.h>\n#include <png.h>\n#include <stdio.h>\n"
                  "int main(void) { puts(png_access_version_number() && !dlerror() ? \"ok\" : \"\"); }\n");
  CHECK(with_toolchain(workspace, toolchain, R"(
    $CC use.c -lpng -o use && $T-run ./use
    $CC use.c -Wl,--no-as-needed -lpng -lz -o use
    $T-readelf -d use | grep -o 'libz.so.1'
    eval "flags=($($PKG_CONFIG --cflags --libs libpng)) "
    $CC use.c "${flags[@]}" -o use && $T-run ./use
    [[ ${flags[0]} == "-I$TOP/"* ]] || echo "${flags[@]}"
    echo 'project(use C)
      find_package(PNG REQUIRED)' >CMakeLists.txt
    cmake -B build >&2)") == "ok\nlibz.so.1\nok\n");
}

TEST_CASE_METHOD(EachArm64Gcc, "a Debian sysroot behaves as the installed system does") {
  const auto toolchain = on_debian("armv8-a");
  check_debian_sysroot(*this, toolchain);

  // These two are hard cases: a package script makes BLAS's symlinks, and cJSON's CMake files have absolute
  // paths.
  write("both/both.c", R"(#include <cblas.h>
    #include <cjson/cJSON.h>
    int main(void) { double x = cJSON_Parse("-3")->valuedouble; return cblas_dasum(1, &x, 1); })");
  write("both/CMakeLists.txt", R"(project(both C)
    find_package(cJSON REQUIRED)
    add_executable(both both.c)
    target_link_libraries(both cjson blas))");
  CHECK(with_toolchain(
            *this, toolchain,
            "{ cmake -S both -B built -G Ninja; ninja -C built; } >&2; $T-run built/both || echo $?") ==
        "3\n");
}

TEST_CASE_METHOD(Workspace, "the SBOM has a licence for all that a toolchain's compilers are made of") {
  const auto name = GENERATE(from_range(toolchains_under_test()));
  must({"build", name, "--locked", "--only", "toolchain"});
  const auto* query =
      R"(jq -c '[.packages[] | select(.SPDXID | test("^SPDXRef-(binutils|emulator|gcc|gmp|isl|mpc|mpfr)-"))
    | .licenseDeclared != "NOASSERTION"] | unique' "out/$1.spdx.json")";
  CHECK(sh(query, {name}) == "[true]\n");
}

TEST_CASE_METHOD(Workspace, "a compiler from source works on a Debian sysroot", "[.full]") {
  check_debian_sysroot(*this, shipped_toolchain("debian12-armv7"));
}

TEST_CASE_METHOD(Workspace, "parallel LTO works from a path with a space", "[.full]") {
  CHECK(with_toolchain(*this, shipped_toolchain(GENERATE("centos7-aarch64", "centos7-aarch64-prebuilt")), R"(
    $CXX -shared -fPIC thrower.cc -o thrower.so
    $CXX -std=c++20 -O2 -flto=2 -flto-partition=max modern.cc -ldl -o modern && $T-run ./modern)") == "ok\n");
}

TEST_CASE_METHOD(Workspace, "a plugin is found by its name from a path with a space", "[.full]") {
  write("greeter.c",
        "#include <stdio.h>\nint plugin_is_GPL_compatible;\nint plugin_init(void) { return puts(\"ok\") < 0; "
        "}\n");
  CHECK(with_toolchain(*this, shipped_toolchain("centos7-x86_64"), R"x(
    $CC -shared -fPIC greeter.c -o "$($CC -print-file-name=plugin)/greeter.so"
    $CC -fplugin=greeter -c basics.c)x") == "ok\n");
}

TEST_CASE_METHOD(Workspace, "vfpv3-d16 gets no NEON, even with -O3 -ffast-math", "[.full]") {
  write("loop.c", "void add(float* restrict a, float* b) { for (int i = 0; i < 1024; ++i) a[i] += b[i]; }\n");
  CHECK(with_toolchain(*this, shipped_toolchain("debian12-armv7"), R"(
    for fpu in '' -mfpu=neon; do
      $CC -O3 -ffast-math $fpu -c loop.c
      $T-objdump -d loop.o | grep -cE 'vadd.f32\s+q' || (($? == 1))
      rootsmith audit --spec debian12-armv7 loop.o >&2 && echo passes || echo fails
    done)") == "0\npasses\n1\nfails\n");
}

TEST_CASE_METHOD(Workspace, "the native compiler makes the cross compiler's object file", "[.full]") {
  CHECK(with_toolchain(*this, shipped_toolchain("centos7-aarch64"), R"(
    $CC -O2 -c basics.c -o cross.o
    rootsmith run centos7-aarch64-native -- sh -ec 'uname -m; gcc -O2 -c basics.c -o native.o; gcc native.o -lm; ./a.out'
    cmp cross.o native.o)") == "aarch64\nok\n");
}

}  // namespace
}  // namespace rootsmith::test
