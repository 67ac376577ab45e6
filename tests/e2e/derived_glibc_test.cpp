#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

struct Derived : Workspace {
  void write_derived(const std::string& architecture, const std::string& floor,
                     const std::string& more = "") const {
    write_spec("derived",
               "extends: glibc2.13-armv7\ngcc: null\nbinutils: null\nrootfs: null\nimage: null\n"
               "target: {triple: " +
                   architecture + ", cpu: null, fpu: null, glibc: " + floor + "}\n" + more);
  }

  // Builds the spec's sysroot and unpacks it into the folder `name`. Returns what the build printed.
  std::string unpack_sysroot(const std::string& name) const {
    const auto printed = must({"build", name + ".yaml", "--only", "sysroot"}).err;
    sh(R"(mkdir "$1"; tar -C "$1" -xf "out/$1-sysroot.tar.zst")", {name});
    return printed;
  }

  // Without -B, the host's compilers would prefer the host's glibc.
  std::string compile(const std::string& script, const Strings& arguments = {}) const {
    return sh("on_derived='--sysroot=derived -B derived/usr/lib/x86_64-linux-gnu'\n" + script, arguments);
  }

  void unpack_centos(const std::string& architecture, const std::string& floor) const {
    write_spec("real", "extends: common/conda-sysroot.yaml\ntarget: {triple: " + architecture +
                           "}\n"
                           "sysroot: {packages: [sysroot_linux-" +
                           (architecture == "x86_64" ? "64" : architecture) + "=" + floor +
                           "], subdirectory: " + architecture + "-conda-linux-gnu/sysroot}");
    unpack_sysroot("real");
  }

  // Requires that the real tree has each library, symbol, version and variable's size of the derived one.
  // Returns the names that the derived one has in no library, other than libnsl's.
  std::string names_lacking() const {
    return sh(R"x(
      export LC_ALL=C
      exports() {
        find -H "$1" -name glibc-base -prune -o -type f -name '*.so*' -print | while read -r file; do
          { readelf -W -d --dyn-syms "$file" 2>/dev/null || true; } | awk '
            /SONAME/ { library = $NF }
            $7 != "UND" && $7 != "ABS" && $8 ~ /@GLIBC_2/ { sub(/@+/, " ", $8); print $8, library, $4 == "OBJECT" ? $3 : "" }'
        done | sort -u
      }
      exports derived >offered; exports real >present
      (($(wc -l <offered) > 2500))
      diff /dev/null <(comm -23 offered present) >&2
      join -v 1 present offered | sed /libnsl/d | cut -d' ' -f1 | sort -u | xargs)x");
  }
};

TEST_CASE_METHOD(Derived, "all that a derived glibc offers is in CentOS's real one") {
  const auto [architecture, floor, lacking] = GENERATE(table<std::string, std::string, std::string>(
      {{"aarch64", "2.17", "_mcount\n"}, {"x86_64", "2.12", "\n"}}));
  write_derived(architecture, floor);
  unpack_sysroot("derived");
  unpack_centos(architecture, floor);
  CHECK(names_lacking() == lacking);
}

TEST_CASE_METHOD(Derived, "all that the derived 2.13 offers is in a real one", "[.real-glibc]") {
  link_real_armv6_sysroot("real");
  write_derived("armhf", "2.13");
  unpack_sysroot("derived");
  // pthread_atfork is no loss, because libc_nonshared.a provides it.
  CHECK(names_lacking() == "pthread_atfork\n");
}

// Under the flags below, today's headers send each of these calls to a newer symbol.
constexpr auto redirected_calls = R"(
  #include <ctype.h>
  #include <fcntl.h>
  #include <math.h>
  #include <poll.h>
  #include <setjmp.h>
  #include <stdio.h>
  #include <stdlib.h>
  #include <string.h>
  #include <sys/select.h>
  #include <sys/stat.h>
  #include <unistd.h>
  double numbers[64];
  int main(int count, char** arguments) {
    static jmp_buf place;
    if (!setjmp(place)) longjmp(place, 1);
    fd_set set; FD_ZERO(&set); FD_SET(count, &set);
    struct pollfd polled[2] = {{0}};
    struct stat status;
    char copy[4096], *text;
    int read = 0;
    memcpy(copy, arguments[0], strlen(arguments[0]) + 1);
    for (int i = 0; i < 64; ++i) numbers[i] = exp(numbers[i] + count);
    if (poll(polled, count, 0) < 0 || fcntl(1, F_GETFD) < 0 || stat(copy, &status) != 0 || isdigit(copy[0])) return 1;
    if (asprintf(&text, "%d", count) < 0 || sscanf(text, "%d", &read) != 1 || environ[0] == 0) return 1;
    fprintf(stdout, "2.%d %d %ld %.2f\n", __GLIBC_MINOR__, read, strtol(text, 0, 10), numbers[63]);
    return 0;
  })";

const std::string hardened =
    "-O3 -ffast-math -D_GNU_SOURCE -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64 "
    "-Werror=implicit-function-declaration";
const std::string from_debian_13 =
    "sysroot: {repositories: [{type: deb, mirror: debian, suite: trixie, "
    "keyring: common/keys/debian-13.gpg}]}";

TEST_CASE_METHOD(Derived,
                 "derived headers compile, and lead to no newer symbol with any compiler or linker") {
  const std::string floor = GENERATE("2.2.5", "2.5", "2.12", "2.27", "2.34");
  CAPTURE(floor);
  write_derived("amd64", floor, floor == "2.34" ? from_debian_13 : "");
  CHECK_THAT(unpack_sysroot("derived"), !Catch::Contains(".o needs") && !Catch::Contains("nonshared"));
  write("calls.c", redirected_calls);
  const auto line = "2." + split(floor, '.')[1] + " 1 1 2.72\n";
  CHECK(compile(R"x(
    (cd derived/usr/include; ls *.h; cd x86_64-linux-gnu; ls sys/*.h) |
      grep -vxE 'regexp.h|sys/(elf|vm86).h' | sed 's/.*/#include <&>/' >all.c
    for compiler in 'gcc -fuse-ld=bfd -no-pie' 'gcc -fuse-ld=gold' 'clang -fuse-ld=lld -no-pie -fno-pic'; do
      $compiler $on_derived $2 -w -fsyntax-only all.c
      $compiler $on_derived $2 -w -fsyntax-only -x c++ -nostdinc++ all.c
      $compiler $on_derived $2 -fno-stack-protector -static-libgcc calls.c -lm -o calls
      rootsmith audit --target amd64 --glibc "$1" calls >&2
      LD_BIND_NOW=1 ./calls
    done)x",
                {floor, hardened}) == line + line + line);
}

TEST_CASE_METHOD(Derived, "a program for the derived 2.12 runs on CentOS 6, and newer calls are not found") {
  write_derived("x86_64", "2.12");
  unpack_sysroot("derived");
  unpack_centos("x86_64", "2.12");
  write("calls.c", redirected_calls);
  write("random.c",
        "long getrandom(void*, unsigned long, unsigned); int main() { return getrandom(0, 0, 0); }");
  // Projects define their own gettid like this when glibc lacks it.
  write("own.c",
        "#include <unistd.h>\nstatic int gettid(void) { return 0; } int main() { return gettid(); }");
  write("CMakeLists.txt", R"(
    cmake_minimum_required(VERSION 3.20)
    project(checks C)
    include(CheckFunctionExists)
    include(CheckIncludeFile)
    include(CheckLibraryExists)
    check_function_exists(getpid getpid)
    check_function_exists(getrandom getrandom)
    check_include_file(sys/random.h random_header)
    check_function_exists(clock_gettime clock_in_libc)
    check_library_exists(rt clock_gettime "" clock_in_librt))");
  CHECK(compile(R"x(
    gcc $on_derived $1 -static-libgcc calls.c -lm -o calls
    LD_BIND_NOW=1 qemu-x86_64-static -L real -E LD_LIBRARY_PATH=real/lib64 ./calls
    gcc $on_derived $1 own.c -static-libgcc
    (! LC_ALL=C gcc $on_derived random.c 2>&1) | grep -o 'undefined reference to .getrandom'
    CFLAGS=${on_derived//derived/$PWD/derived} cmake -B build >&2
    grep -E '^(get|random|clock)' build/CMakeCache.txt | sed 's/:INTERNAL//' | xargs)x",
                {hardened}) ==
        "2.12 1 1 2.72\nundefined reference to `getrandom\n"
        "clock_in_libc= clock_in_librt=1 getpid=1 getrandom= random_header=\n");
}

// Old manifests rely on this digest. If it changes, the built-in `derive` needs a new revision.
TEST_CASE_METHOD(Derived, "a real glibc is derived to the bytes that it always was") {
  must({"build", "glibc2.13-armv7", "--locked", "--only", "sysroot"});
  CHECK(manifest("glibc2.13-armv7")["outputs"][0]["uncompressed_sha256"] ==
        "c311617bf74b20e9986e55fc00abb3883cff0e76a433e4bee85314eaed916c63");
  CHECK(sh(R"(jq '(.. | objects | select(.name == "derive")).revision = 1' out/*.manifest.json >first.json
    rootsmith reproduce first.json --use-cache -o first >&2 || true
    zstd -dc first/*-sysroot.tar.zst | sha256sum)") ==
        "b0395d8f1551175628d3381eb03f6befc2dd1416b4ca2ad502c2081fb69bf2a5  -\n");
}

// libstdc++ compiles some files with a 64-bit long double, for programs from before glibc 2.4.
TEST_CASE_METHOD(Derived, "s390x's derived headers compile with a 64-bit long double") {
  write_spec("derived", "extends: glibc2.17-s390x");
  unpack_sysroot("derived");
  CHECK(sh(R"x(
    (cd derived/usr/include; ls *.h) | grep -vx regexp.h | sed 's/.*/#include <&>/' >all.c
    for language in c c++; do
      clang --target=s390x-linux-gnu --sysroot=derived -U__LONG_DOUBLE_128__ -D_GNU_SOURCE -w -nostdinc++ -fsyntax-only -x $language all.c
    done
    grep -o 'strtold,\|strfroml' derived/usr/include/bits/stdlib-ldbl.h | sort -u)x") == "strtold,\n");
}

TEST_CASE_METHOD(Derived, "libc_nonshared.a loses what the floor cannot serve, and still links") {
  write_derived("amd64", "2.9");
  unpack_sysroot("derived");
  write("exits.c",
        "#include <stdlib.h>\nstatic void last(void) { _Exit(0); } int main() { atexit(last); return 1; }");
  CHECK(compile(R"(
    gcc $on_derived -static-libgcc exits.c -o exits; ./exits
    nm derived/usr/lib/*/libc_nonshared.a 2>/dev/null | grep -o '[_a-z]*exit$' | LC_ALL=C sort | xargs)") ==
        "__cxa_atexit atexit\n");
}

TEST_CASE_METHOD(Derived,
                 "a prebuilt GCC on a derived sysroot passes its trial, and newer libraries are reported") {
  write_spec("derived",
             "extends: glibc2.13-armv7\nbinutils: null\nrootfs: null\nimage: null\n"
             "target: {triple: arm64, cpu: null, fpu: null, glibc: 2.17}\n"
             "gcc: {provider: prebuilt, version: 15.2.0, configure: null, without: null}\n"
             "sysroot: {packages+: [libexpat1, libexpat1-dev, zlib1g, zlib1g-dev]}");
  CHECK_THAT(must({"build", "derived.yaml"}).err,
             Catch::Contains("libexpat.so.1.6.12 needs more than glibc 2.17: getrandom@GLIBC_2.25"));
  const auto above = manifest("derived")["derived_glibc"]["above_floor"];
  CHECK(above.at("usr/lib/aarch64-linux-gnu/libexpat.a") == Json{"getrandom"});
  CHECK_THAT(above.dump(), !Catch::Contains("libz."));
  write("zip.c", "#include <stdio.h>\n#include <zlib.h>\nint main() { puts(zlibVersion()); }");
  CHECK(with_toolchain(*this, unpack_toolchain("derived"), "$CC zip.c -lz -o zip; $T-run ./zip") ==
        "1.2.11\n");
}

TEST_CASE_METHOD(Derived, "a floor that cannot be derived is refused with the reason") {
  const auto [architecture, floor, more, reason] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"amd64", "2.17", "sysroot: {" + bookworm_repository + "}", "2.17 cannot be derived from 2.36"},
          {"arm64", "2.13", "", "there is no glibc 2.13 for aarch64"},
          {"amd64", "null", "", "derive_glibc needs target.glibc"},
          {"amd64", "2.17", "sysroot: {packages: [libc6-dev]}", "no libc.so.6 to derive from"},
      }));
  write_derived(architecture, floor, more);
  const auto result = call({"build", "derived.yaml"});
  CHECK(result.status != 0);
  CHECK_THAT(result.err, Catch::Contains(reason) && Catch::Contains(".yaml:"));
}

}  // namespace
}  // namespace rootsmith::test
