#include "pipeline.hpp"
#include "workspace.hpp"

namespace rootsmith::test {
namespace {

void check_real_system(const Workspace& workspace, const std::string& architecture) {
  const auto in_bookworm = "arch: " + architecture + "\n  " + bookworm_repository;
  workspace.write_spec("system", "rootfs:\n  " + in_bookworm + R"(
  packages: [mawk, passwd]
  users: [{name: builder, uid: 1500}]
  files:
    - {path: /etc/motd, text: "$(hello)\n", mode: 0640, gid: 4}
    - {path: /usr/local/bin/greeting, link: /etc/motd}
  commands: ["install -o builder -g shadow /etc/motd /srv/copy"])");
  workspace.must({"build", "system.yaml", "--only", "rootfs"});
  CHECK(workspace.sh(R"(
    tar tvf out/system-rootfs.tar.zst etc/shadow etc/motd srv/copy usr/bin/chage home/builder | awk '{ print $1, $2, $6 }')") ==
        "-rw-r----- 0/4 etc/motd\n-rw-r----- 0/42 etc/shadow\ndrwxr-xr-x 1500/1500 home/builder/\n"
        "-rwxr-xr-x 1500/42 srv/copy\n-rwxr-sr-x 0/42 usr/bin/chage\n");

  workspace.write("further/DEBIAN/control",
                  "Package: further\nVersion: 1\nArchitecture: " + architecture +
                      "\nDepends: libc6, awk\nMaintainer: none\nDescription: a test\n");
  workspace.write("further/DEBIAN/postinst", "#!/bin/sh\nuseradd --system further\n");
  workspace.write("script", R"(
    dpkg --audit; dpkg --verify; dpkg --print-architecture
    readlink /etc/alternatives/awk
    ldconfig -p | grep -c 'libc.so.6 '
    cat /usr/local/bin/greeting
    dpkg --install further.deb >&2; id -un further)");
  CHECK(workspace.sh(R"(
    chmod 755 further/DEBIAN further/DEBIAN/postinst; dpkg-deb --build --root-owner-group further >&2
    rootsmith run system.yaml --writable -- sh -e script)") ==
        architecture + "\n/usr/bin/mawk\n1\n$(hello)\nfurther\n");
}

TEST_CASE_METHOD(Workspace, "a rootfs is a real system, with the spec's additions") {
  check_real_system(*this, "amd64");
}

TEST_CASE_METHOD(Workspace,
                 "one more package reuses the essential ones, and gives the image of a cold build") {
  const auto write_with = [&](const std::string& packages) {
    write_spec("it", "image: {}\nrootfs: {packages: [" + packages + "], " + bookworm_repository + "}");
  };
  const auto build = [&](const std::string& name) {
    return must({"build", "it.yaml", "--only", "image", "--cache", name, "-o", name + "-out"}).err;
  };
  write_with("mawk");
  build("warm");
  // bc is added because it sorts before most of the other packages.
  write_with("mawk, bc");
  const auto again = build("warm");
  CHECK_THAT(again,
             Catch::Contains("install rootfs packages") && !Catch::Contains("install essential packages"));
  CHECK_THAT(build("cold"), Catch::Contains("install essential packages"));
  CHECK(sha256_file(folder / "warm-out/it-image.tar") == sha256_file(folder / "cold-out/it-image.tar"));
  CHECK(must({"run", "it.yaml", "--cache", "warm", "--", "sh", "-c", "dpkg --audit; echo 6*7 | bc"}).out ==
        "42\n");
}

TEST_CASE_METHOD(Pipeline, "two packages may clash at a path that the spec leaves out") {
  publish({{.name = "a", .files = {{"opt/a", "a"}, {"opt/notes", "a"}}},
           {.name = "b", .files = {{"opt/notes", "b"}}}});
  write_spec("it", busybox_rootfs("a, b"));
  CHECK_THAT(fail({"build", "it.yaml"}), Catch::Contains("or exclude the path"));
  const std::string selection =
      GENERATE("exclude: [opt/notes]", "include: [opt/a]", "subdirectory: opt\n  exclude: [notes]");
  write_spec("it", busybox_rootfs("a, b") + "  " + selection);
  succeed({"build", "it.yaml"});
  CHECK(sh("tar tf out/it-rootfs.tar.zst | grep -oE '\\b(a|notes)$'") == "a\n");
}

TEST_CASE_METHOD(Workspace, "a foreign rootfs is a real system too", "[.full]") {
  check_real_system(*this, "armhf");
}

TEST_CASE_METHOD(Workspace,
                 "run enters a foreign image that is only unpacked, and its programs start others") {
  write_spec("foreign",
             "rootfs: {arch: armhf, configure: false, packages: [busybox], " + bookworm_repository + "}");
  CHECK(must({"run", "foreign.yaml", "--", "/bin/busybox", "sh", "-c", "/bin/busybox uname -m; true"}).out ==
        "armv7l\n");
}

TEST_CASE_METHOD(Workspace,
                 "a foreign command sees a fixed kernel, and runs by handlers that a container hides") {
  // Up to Debian 10, libc6's install script refuses a kernel whose third number is 255 or more.
  write_spec("it", "rootfs: {arch: arm64, configure: false, packages: [busybox-static], " +
                       bookworm_repository +
                       ", files: [{path: bin/sh, link: busybox}], commands: [uname -rm >/seen]}");
  must({"build", "it.yaml", "--only", "rootfs"});
  CHECK(sh("tar xOf out/it-rootfs.tar.zst seen") == "6.1.0 aarch64\n");
  write("host", R"(mkdir proc handlers; mount --rbind /proc proc; mount -t binfmt_misc none handlers
    mount -t tmpfs none /proc/sys/fs
    rootsmith doctor | grep -c 'cannot run aarch64' || true
    cat /usr/lib/binfmt.d/qemu-aarch64.conf >handlers/register
    rootsmith doctor | grep -o "host's binfmt_misc"
    rootsmith build it.yaml --only rootfs --rebuild >&2)");
  CHECK(sh("unshare -Urm bash -e host") == "1\nhost's binfmt_misc\n");
}

}  // namespace
}  // namespace rootsmith::test
