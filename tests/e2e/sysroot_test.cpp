#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

TEST_CASE_METHOD(Workspace, "a folder and a tarball of it give the same relocatable sysroot") {
  const auto digest = sh(R"(
    mkdir -p tree/lib tree/usr/lib
    echo library >tree/lib/libdl.so.2
    ln -s /lib/libdl.so.2 tree/usr/lib/libdl.so
    ln -s "/no/such/$PWD" tree/usr/lib/dangling
    chmod -R g+w tree
    tar czf tree.tar.gz -C tree .
    sha256sum tree.tar.gz)")
                          .substr(0, 64);
  write_spec("folder", "target: {triple: arm64}\nsysroot: {path: tree}");
  write_spec("tarball", "target: {triple: arm64}\nsysroot: {tarball: {url: 'file://" +
                            (folder / "tree.tar.gz").string() + "', sha256: " + digest + "}}");
  CHECK_THAT(must({"build", "folder.yaml", "tarball.yaml"}).err, Catch::Contains("usr/lib/dangling"));
  CHECK(sh(R"(
    cd out; sha256sum --quiet -c ./*.sha256
    cmp folder-sysroot.tar.zst tarball-sysroot.tar.zst
    tar tvf folder-sysroot.tar.zst | grep -o 'usr/lib/.* -> .*')") ==
        "usr/lib/libdl.so -> ../../lib/libdl.so.2\n");
}

TEST_CASE_METHOD(Workspace, "a sysroot that is too new is refused before any compiler is built") {
  const auto [target, cause] = GENERATE(
      table<std::string, std::string>({{"{triple: armv7, glibc: 2.17}", "glibc 2.36, which is newer"},
                                       {"{triple: armv6}", "start-up files"}}));
  write_spec("new", "extends: common/gcc-14.yaml\ntarget: " + target + "\nsysroot: {" + bookworm_repository +
                        ", packages: [libc6-dev]}");
  const auto result = call({"build", "new.yaml"});
  CHECK(result.status != 0);
  CHECK_THAT(result.err,
             Catch::Contains("new.yaml:") && Catch::Contains(cause) && !Catch::Contains("start  "));
}

TEST_CASE_METHOD(Workspace, "with --keep-going one spec's failure leaves the other's outputs, and a table") {
  write("tree/file", "");
  write_spec("good", "target: {triple: arm64}\nsysroot: {path: tree}");
  write_spec("bad", "target: {triple: arm64}\nsysroot: {tarball: {url: 'file:///no/such.tar', sha256: " +
                        std::string(64, 'a') + "}}");
  const auto result = call({"build", "bad.yaml", "good.yaml", "--keep-going"});
  CHECK(result.status == 1);
  CHECK_THAT(result.err, Catch::Contains("bad   failed at unpack sysroot tarball\ngood  ok"));
  CHECK(sh("ls out") ==
        "good-source.tar.zst\ngood-sysroot.tar.zst\ngood.manifest.json\ngood.provenance.json\ngood."
        "sha256\ngood.spdx.json\n");
}

TEST_CASE_METHOD(Workspace, "changed outputs and a damaged store are mended by the next build") {
  write("tree/file", "content");
  write_spec("small", "target: {triple: arm64}\nsysroot: {path: tree}");
  CHECK(sh(R"(
    export ROOTSMITH_CACHE=$PWD/store
    rootsmith build small.yaml >&2; cp -r out first
    echo >>out/small-sysroot.tar.zst; rm out/small.manifest.json
    find store/blobs -type f -exec sh -c 'printf X | dd of="$1" conv=notrunc status=none' _ {} \;
    rootsmith build small.yaml >&2
    diff -r first out && echo same)") == "same\n");
}

}  // namespace
}  // namespace rootsmith::test
