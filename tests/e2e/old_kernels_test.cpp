#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

// This init runs each trial program and copies its output to the kernel's log, which is the oldest kernel's
// only console.
constexpr auto init_program = R"(
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>
int main(void) {
  mknod("/kmsg", S_IFCHR | 0600, 1 << 8 | 11);
  const int log = open("/kmsg", O_WRONLY);
  struct utsname system;
  uname(&system);
  glob_t found;
  glob("trial-*", 0, NULL, &found);
  for (size_t i = 0; i < found.gl_pathc; ++i) {
    int ends[2], status = -1;
    char said[200] = "", line[400];
    pipe(ends);
    if (fork() == 0) {
      dup2(ends[1], 1);
      dup2(ends[1], 2);
      execle(found.gl_pathv[i], "trial", NULL, (char*[]){"LD_BIND_NOW=1", "LD_LIBRARY_PATH=/runtime", NULL});
      _exit(127);
    }
    close(ends[1]);
    wait(&status);
    read(ends[0], said, sizeof said - 1);
    write(log, line, sprintf(line, "<0>RESULT %.4s %s %d %s\n", system.release, found.gl_pathv[i], status, said));
  }
}
)";

struct OldKernel : Workspace {
  void fetch_from_debian_11(const std::string& architecture, const std::string& flavour) const {
    const auto head = "rootfs:\n  arch: " + architecture + "\n  configure: false\n  dependencies: false\n" +
                      "  repositories: [{type: deb, mirror: debian, suite: bullseye, keyring: "
                      "common/keys/debian-11.gpg}]\n";
    write_spec("kernel", head + "  include: [boot]\n  packages: [linux-image-5.10.0-32-" + flavour + "]");
    sh("rootsmith build kernel.yaml --only rootfs; tar xOf out/kernel-rootfs.tar.zst --wildcards '*vmlinuz*' "
       ">kernel");
  }

  // Returns a line for each trial program. `qemu` is the boot command, without the files to boot.
  std::string boot(const std::string& target, const std::string& qemu, const std::string& console) const {
    write("init.c", init_program);
    return sh(R"x(rootsmith install "$1" tools >&2; source tools/activate; T=${CC%-*}
      cp "$ROOTSMITH_DATA"/recipes/internal/trial/* .
      system=tools/$T/sysroot; [[ ! -d $system/usr/lib/glibc-base ]] || system+=/usr/lib/glibc-base
      mkdir root; tar c -C $system --exclude include --exclude '*.a' --exclude gconv --exclude share . | tar x -C root
      mkdir root/runtime; [[ ! -d tools/$T/runtime ]] || cp -rL tools/$T/runtime root
      find tools/$T/sysroot -name libgcc_s.so.1 -exec cp {} root/runtime \;
      $CC -w -static init.c -o root/init
      $CC -O2 basics.c -lm -o root/trial-c; $CC -O2 -static basics.c -lm -o root/trial-static
      $CXX -shared -fPIC thrower.cc -o root/thrower.so; $CXX -std=c++20 modern.cc -ldl -o root/trial-c++
      $CC -DTLS -pthread features.c -o root/trial-tls
      (cd root; find . | cpio --quiet -o -H newc -R 0:0) >initrd
      timeout 300 $2 -m 512 -nographic -no-reboot -nic none -kernel kernel -initrd initrd -append "$3 panic=-1 nokaslr" </dev/null >log
      tr -d '\r' <log | grep -ao 'RESULT.*' | uniq)x",
              {target, qemu, console});
  }

  static std::string all_pass_on(const std::string& release) {
    std::string lines;
    for (const auto* name : {"c", "c++", "static", "tls"})
      lines += "RESULT " + release + " trial-" + name + " 0 ok\n";
    return lines;
  }
};

TEST_CASE_METHOD(OldKernel, "the trial programs for x86-64 run on Linux 3.8", "[.full]") {
  // The test data of vboot-utils includes a real kernel.
  write("recipes/old-kernel/recipe.yaml", R"(schema: 1
versions:
  0~R106-15054.B:
    repository: {type: deb, mirror: debian, suite: bookworm, keyring: common/keys/debian-12.gpg}
    package: vboot-utils
steps:
  install: {script: copy.sh, root: [build-root, {use: source, at: src}]})");
  write("recipes/old-kernel/copy.sh", "cp /src/tests/futility/data/vmlinuz-amd64.bin /out/kernel");
  write_spec("old", "extends: rhel7/x86_64\nrecipes: [recipes]\ntools: [old-kernel]");
  fs::create_symlink("tools/kernel", folder / "kernel");
  CHECK(boot("old.yaml", "qemu-system-x86_64 -cpu Nehalem", "earlyprintk=serial,ttyS0,keep") ==
        all_pass_on("3.8."));
  proves("old kernels", "Linux 3.8 on x86-64");
}

TEST_CASE_METHOD(OldKernel, "those for AArch64 run on Linux 5.10", "[.full]") {
  fetch_from_debian_11("arm64", "arm64");
  CHECK(boot("rhel7/aarch64", "qemu-system-aarch64 -M virt -cpu cortex-a53", "console=ttyAMA0") ==
        all_pass_on("5.10"));
  proves("old kernels", "Linux 5.10 on aarch64");
}

TEST_CASE_METHOD(OldKernel, "and so do those for ARMv7", "[.full]") {
  fetch_from_debian_11("armhf", "armmp");
  CHECK(boot("armv7-linux-gnueabihf.2.13", "qemu-system-arm -M virt -cpu cortex-a7", "console=ttyAMA0") ==
        all_pass_on("5.10"));
  proves("old kernels", "Linux 5.10 on ARMv7");
}

}  // namespace
}  // namespace rootsmith::test
