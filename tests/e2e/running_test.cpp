#include <unistd.h>

#include <catch2/catch.hpp>

#include "each_toolchain.hpp"

namespace rootsmith::test {
namespace {

// This program prints its argv[0] and glibc's version, then executes its argument with an empty environment.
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
  // The second line checks the memory limit, so that the third never runs AddressSanitizer without one.
  CHECK(with_toolchain(*this, shipped_toolchain(name), R"x(
    $CC wide.c -o wide; $T-run ./wide
    echo 'int system(const char*); int main() { return !!system("test $(ulimit -v) -le 268435456"); }' | $CC -xc - -o limit; $T-run ./limit
    $CC -fsanitize=address wide.c -o checked
    { timeout -s KILL 20 $T-run ./checked 2>&1 || true; } | grep -m1 -o 'AddressSanitizer')x") ==
        "en_US.UTF-8 2 1\nAddressSanitizer\n");
}

TEST_CASE_METHOD(Workspace,
                 "on x86-64, a script's target programs get the oldest CPU, and the host's own run as ever") {
  write("start.c", starts_another);
  write("cpu.c", R"(int main(void) { return __builtin_cpu_supports("ssse3") != 0; })");
  CHECK(sh(R"x(source "$1/activate"; T=$host_alias
    $CC -s start.c -o start; $CC -static cpu.c -o cpu; $CC_FOR_BUILD start.c -o of-host
    $T-run sh -ec './start ./start; ./cpu; ./of-host >host' 2>&1
    [[ $(<host) == "$(./of-host)" ]]
    $CC -fsanitize=address start.c -o checked
    for command in ./checked 'env ./checked'; do $T-run $command 2>&1 >/dev/null | cut -d, -f1; done | uniq)x",
           {installed_toolchain("x86_64-linux-gnu.2.17")}) ==
        "./start 2.17\nchild 2.17\nx86_64-unknown-linux-gnu-run: './checked' runs on this machine's libc and "
        "CPU\n");
}

TEST_CASE_METHOD(Workspace, "on a derived glibc for x86-64, a target program can start the host's") {
  write("calls.c", "#include <stdlib.h>\nint main(void) { return system(\"cmake -E echo started\"); }");
  CHECK(sh(R"(source "$1/activate"; $CC calls.c; $host_alias-run ./a.out
    { $host_alias-run ./absent 2>&1 || true; } | sed 's/:.*:/:/')",
           {installed_toolchain("x86_64-linux-gnu.2.26")}) ==
        "started\nx86_64-unknown-linux-gnu-run: not found\n");
}

TEST_CASE_METHOD(Workspace, "a native toolchain's programs get the target's libc in its image", "[.full]") {
  write("start.c", starts_another);
  CHECK(must({"run", "centos7-aarch64-native-prebuilt", "--", "sh", "-ec",
              "gcc start.c -o start; ./start ./start; $host_alias-run ./start"})
            .out == "./start 2.17\nchild 2.17\n./start 2.17\n");
}

TEST_CASE_METHOD(Workspace, "root starts target programs in another user's folder") {
  if (::geteuid() != 0) {
    WARN("this needs root");
    return;
  }
  write("theirs/start.c", starts_another);
  CHECK(with_toolchain(*this, shipped_toolchain("centos7-aarch64-prebuilt"), R"(
    cd theirs; $CC start.c -o start; chown -R 1026:1000 .; chmod 700 .
    $T-run sh -c './start >said'; cat said)") == "./start 2.17\n");
}

TEST_CASE_METHOD(Workspace, "target programs start in run, in a release and in a library's build") {
  const std::string base = GENERATE("centos7-aarch64-prebuilt", "centos7-x86_64-prebuilt");
  write("source/start.c", starts_another);
  const auto digest = sh("tar cf source.tar source; sha256sum source.tar").substr(0, 64);
  write_spec("it", "extends: " + base +
                       "\n"
                       "release: {source: source, command: '$CC start.c -o start; ./start ./start >said', "
                       "collect: [said]}\n"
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
