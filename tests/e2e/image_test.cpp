#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

TEST_CASE_METHOD(Workspace, "skopeo reads the toolchain's image both ways, and crun compiles in it") {
  must({"build", "centos7-aarch64-prebuilt", "--locked", "--only", "image"});
  // crun refuses a host that has both cgroup v1 and v2, so it runs in new namespaces with only v2.
  write("in-namespaces", R"(
    mount -t cgroup2 none /sys/fs/cgroup
    umoci unpack --rootless --image layout:latest bundle
    cp "$ROOTSMITH_DATA/recipes/internal/trial/basics.c" bundle/rootfs/tmp
    jq '.process.terminal = false | .process.args = ["sh", "-ec", $script]' \
      --arg script 'cd /tmp; $CC basics.c -lm; ${CC%gcc}run ./a.out' bundle/config.json >config.json
    mv config.json bundle
    crun --root "$PWD/state" --cgroup-manager=disabled run --bundle bundle trial)");
  CHECK(sh(R"(
    image=out/centos7-aarch64-prebuilt-image.tar
    for kind in docker-archive oci-archive; do skopeo inspect --format '{{.Os}}/{{.Architecture}}' "$kind:$image"; done
    mkdir layout; tar xf "$image" -C layout
    unshare --map-root-user --mount --cgroup sh -e in-namespaces)") == "linux/amd64\nlinux/amd64\nok\n");
}

TEST_CASE_METHOD(Workspace, "run has the build tools, and what it writes is the caller's") {
  write("CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.20)\nproject(a C)\nadd_executable(a a.c)\n"
        "enable_testing()\nadd_test(NAME a COMMAND a)\n");
  write("a.c", "int main(void) { return 0; }\n");
  write("other dir/note", "mounted\n");
  write("script", R"(
    for tool in make cmake ninja meson pkg-config git python3 perl patch; do $tool --version >&2; done
    test -s /etc/ssl/certs/ca-certificates.crt
    $CC_FOR_BUILD a.c -o for-build && ./for-build
    { cmake -B build -G Ninja && ninja -C build && ctest --test-dir build --no-tests=error; } >&2
    readelf -h build/a | grep -o AArch64
    cat /data/note; echo "$GREETING" "$1"
    exit 7)");
  const auto result = call({"run", "centos7-aarch64-prebuilt", "--env", "GREETING=a b=c", "--mount",
                            "other dir:/data", "--", "sh", "-e", "script", "--help"});
  INFO(result.err);
  CHECK(result.out == "AArch64\nmounted\na b=c --help\n");
  CHECK(result.status == 7);
  CHECK(sh("find . ! -uid $EUID").empty());
}

}  // namespace
}  // namespace rootsmith::test
