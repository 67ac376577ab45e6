#include <catch2/catch.hpp>

#include "each_toolchain.hpp"

namespace rootsmith::test {
namespace {

// Says how it was called and on what, then becomes the program that it is given, with no environment.
constexpr auto starts_another = R"(
  #include <gnu/libc-version.h>
  #include <stdio.h>
  #include <unistd.h>
  int main(int count, char** words) {
    printf("%s %s\n", words[0], gnu_get_libc_version());
    fflush(stdout);
    return count > 1 && execve(words[1], (char*[]){"child", 0}, (char*[]){0});
  })";

TEST_CASE_METHOD(EachToolchain, "under TRIPLE-run, any process can start a target program") {
  // The kernel cannot tell its programs from the host's.
  if (name.find("x86_64") != name.npos) return;
  write("start.c", starts_another);
  CHECK(use(R"x($CC start.c -o start
    $T-run ./start ./start | cut -d' ' -f1
    [[ $($T-run ./start ./start | cut -d' ' -f2 | uniq) == "$($T-run -- ./start | cut -d' ' -f2)" ]]
    $T-run sh -c "./start; $T-run start" | cut -d' ' -f1
    [[ $($T-run id -u) == $UID ]]
    $T-run sh -c 'exit 7' || echo $?
    echo '#include <stdlib.h>
      int main() { return system("echo $top $root $name"); }' | $CC -xc - -o shows
    top=a root=b name=c $T-run ./shows)x") == "./start\nchild\n./start\nstart\n7\na b c\n");
}

TEST_CASE_METHOD(
    Workspace,
    "where namespaces are refused, TRIPLE-run still runs a program, and says what a command lacks") {
  write("start.c", starts_another);
  write("refusing/unshare", "#!/bin/sh\nexit 1\n");
  CHECK_THAT(with_toolchain(*this, shipped_toolchain("centos7-aarch64-prebuilt"), R"(
    chmod +x refusing/unshare; PATH=$PWD/refusing:$PATH
    $CC start.c -o start; $T-run ./start 2>&1; $T-run echo ran 2>&1)"),
             Catch::StartsWith("./start 2.17\n") && Catch::EndsWith("ran\n"));
}

TEST_CASE_METHOD(EachArm64Gcc,
                 "a UTF-8 locale works, and AddressSanitizer cannot take the machine's memory") {
  write("wide.c", R"(
    #include <locale.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    int main(void) { printf("%s", setlocale(LC_ALL, "en_US.UTF-8")); printf(" %zu %d\n", mbstowcs(0, "né", 0), strcoll("a", "B") < 0); })");
  // Should the limit be missing, the second line stops this before the third can run.
  CHECK(with_toolchain(*this, shipped_toolchain(name), R"x(
    $CC wide.c -o wide; $T-run ./wide
    echo 'int system(const char*); int main() { return !!system("test $(ulimit -v) -le 268435456"); }' | $CC -xc - -o limit; $T-run ./limit
    $CC -fsanitize=address wide.c -o checked
    { timeout -s KILL 20 $T-run ./checked 2>&1 || true; } | grep -m1 -o 'AddressSanitizer')x") ==
        "en_US.UTF-8 2 1\nAddressSanitizer\n");
}

TEST_CASE_METHOD(Workspace, "target programs start in run, in a release and in a library's build") {
  write("source/start.c", starts_another);
  const auto digest = sh("tar cf source.tar source; sha256sum source.tar").substr(0, 64);
  write_spec(
      "it",
      "extends: centos7-aarch64-prebuilt\n"
      "release: {source: source, command: '$CC start.c -o start; ./start ./start >said', collect: [said]}\n"
      "libraries: [{name: own, source: {url: 'file://" +
          (folder / "source.tar").string() + "', sha256: " + digest +
          "}, into: tarball, build: script, script: '$CC start.c -o start; ./start ./start "
          ">$DESTDIR/said'}]");
  must({"build", "it.yaml", "--only", "release,library"});
  const std::string both = "./start 2.17\nchild 2.17\n";
  CHECK(sh("tar xOf out/it-release.tar.zst it/said") == both);
  CHECK(sh("tar xOf out/it-library-own.tar.zst said") == both);
  CHECK(must({"run", "it.yaml", "--", "bash", "-lec", "$CC source/start.c -o start; ./start ./start"}).out ==
        both);
}

}  // namespace
}  // namespace rootsmith::test
