// Commands take the names and the folders that people type, and say why when they cannot.
#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

TEST_CASE_METHOD(Workspace, "--compiler goes with every form of a name, and leaves a destination alone") {
  for (const auto* name : {"rhel8/aarch64", "centos:7", "linux/arm/v6", "MANYLINUX2014_X86_64", "arm64:gcc"})
    CHECK_THAT(must({"show", name, "--compiler", "clang"}).out, Contains("and Clang"));
  CHECK_THAT(call({"show", "centos7-aarch64", "--compiler", "clang"}).err,
             Contains("goes with a target's name"));
  CHECK_THAT(call({"vendor", "ci", "debian12", "--compiler", "clang"}).err,
             Contains("goes with a target's name"));
}

TEST_CASE_METHOD(Workspace, "the audit takes all that a name says") {
  sh(R"(echo 'int getentropy(void*, long); int main(void) { return getentropy(0, 0); }' | gcc -xc - -o new
    printf '.arch armv6kz\n.eabi_attribute Tag_ABI_VFP_args, 1\n.globl _start\n_start: ldrexb r0, [r1]\nbx lr\n' |
      arm-linux-gnueabihf-as -o pi.o && arm-linux-gnueabihf-ld pi.o -o pi)");
  const auto status = [&](const std::string& words) { return call(split("audit " + words, ' ')).status; };
  for (const auto* option : {"--target ", "--system "}) {
    CHECK(status(option + std::string("debian:bookworm-slim new")) == 0);
    CHECK(status(option + std::string("quay.io/pypa/manylinux2014_x86_64 new")) == 1);
    CHECK(status(option + std::string("debian12/arm64 new")) == 1);
    CHECK(status(option + std::string("raspios12/armhf pi")) == 0);
  }
  CHECK(status("--target x86_64-linux-gnu.2.36:clang new") == 0);
  CHECK(status("--target x86_64-linux-gnu.2.17 new") == 1);
  CHECK(status("--target x86_64-linux-gnu.2.17 --glibc 2.36 new") == 0);
  CHECK(status("--target armv6 pi") == 0);
  CHECK(status("--target armv6 --cpu armv6 pi") == 1);
}

TEST_CASE_METHOD(Workspace, "a toolchain goes into the current folder, and links from an odd path") {
  CHECK(sh(R"x(echo 'int main(void) { return 0; }' >m.c
    mkdir 'feature%2Flogin a|b' && cd feature* && rootsmith install aarch64-linux-gnu.2.17 . >&2
    source ./activate && $CC -flto ../m.c -o ../m && echo linked)x") == "linked\n");
  const auto refused = call({"install", "aarch64-linux-gnu.2.17", "ci:1"});
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, Contains("cannot be on PATH"));
}

TEST_CASE_METHOD(Workspace, "install fills a mount point, and a full disk leaves its toolchain whole") {
  const auto said = sh(R"x(mkdir disk && unshare -rm bash -ec '
    mount -t tmpfs -o size=1g none disk
    rootsmith install aarch64-linux-gnu.2.17 disk >&2
    listing() { find disk -type f -printf "%p %s\n" | sort; }
    listing >before
    mount -o "remount,size=$(($(du -sm disk | cut -f1) + 20))m" disk
    ! rootsmith install aarch64-linux-gnu.2.17 disk 2>&1
    listing | cmp - before')x");
  CHECK_THAT(said, Contains("cannot install into disk") && Contains("No space left on device"));
}

TEST_CASE_METHOD(Workspace,
                 "install replaces a toolchain of an overlay's lower layer, from a read-only folder") {
  must({"install", "aarch64-linux-gnu.2.17", "lower/tc"});
  CHECK_THAT(sh(R"x(mkdir upper merged here && unshare -rm bash -ec '
    mount -t tmpfs none upper && mkdir upper/{files,work}
    mount -t overlay -o userxattr,lowerdir=lower,upperdir=upper/files,workdir=upper/work none merged
    mount -t tmpfs -o ro none here && cd here
    rootsmith install aarch64-linux-gnu.2.17 ../merged/tc 2>&1
    diff -r --no-dereference ../lower ../merged')x"),
             Contains(".lock cannot be written"));
}

TEST_CASE_METHOD(Workspace, "a failed command names its place in the spec, and the signal that ended it") {
  write("src/file", "");
  write_spec("it", "extends: ci\nrelease: {source: src, command: 'kill -KILL $$', collect: [file]}");
  CHECK_THAT(call({"build", "it.yaml", "--only", "release"}).err,
             Contains("status 137 (killed") && Contains("for it.yaml:4"));
}

TEST_CASE_METHOD(Workspace, "a failed system call names what the user gave, the cause and no internals") {
  write("file", "");
  write("system/lib/libz.so", std::string(5000, 'z'));
  write_spec("it", "target: {triple: arm64}\nsysroot: {path: system}");
  const auto [command, cause] = GENERATE(table<std::string, std::string>({
      {"rootsmith build it.yaml -o file/out", "-o file/out: .*Not a directory"},
      {"rootsmith build it.yaml -o /proc", "-o /proc: writing a file in /proc"},
      {"rootsmith build it.yaml --cache file/store", "the store file/store \\(--cache.*Not a directory"},
      {"rootsmith install arm64 file", "cannot install into file: .* is not a folder"},
      {"rootsmith build it.yaml --sign absent", "--sign: absent: No such file"},
      {"rootsmith vendor it.yaml file/inputs", "cannot vendor into file/inputs: .*Not a directory"},
      {"rootsmith check system", "'system' is a folder"},
      {"ln -s loop loop; rootsmith check loop", "loop: Too many levels"},
      {"rootsmith show ci >/dev/full", "standard output: No space left"},
      {"ulimit -f 1; rootsmith build it.yaml --cache store", "File too large\n.*ulimit -f"},
      {"mkdir gone; cd gone; rmdir ../gone; rootsmith show ci", "the current folder: No such file"},
  }));
  const auto said = sh("if (" + command + ") 2>&1 | cat; then echo passed; fi");
  CHECK_THAT(said,
             Catch::Matches("[^]*" + cause + "[^]*") && !Contains("filesystem error") && !Contains("passed"));
}

}  // namespace
}  // namespace rootsmith::test
