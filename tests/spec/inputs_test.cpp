#include "spec/shipped.hpp"
#include "spec_folder.hpp"
#include "support/programs.hpp"

namespace rootsmith::spec {
namespace {

TEST_CASE("every shipped spec loads under its name") {
  REQUIRE(shipped_specs().size() >= 13);
  for (const auto& file : shipped_specs()) {
    for (const auto& spec : load_all(file.stem())) {
      CHECK(load(spec.name).document == spec.document);
      CHECK(spec.file == file);
      CHECK(spec.shipped);
      CHECK_FALSE(spec.description.empty());
    }
  }
}

TEST_CASE("the real keys of Debian 7 are shipped") {
  const TempDir home;
  const auto keyring = load("debian7-armhf").package_sets.at("sysroot").repositories.at(0).keyring;
  CHECK_THAT(test::shell(R"(gpg --homedir . --show-keys --with-colons "$1")", home.path(), {keyring}),
             Catch::Contains(":A1BD8E9D78F7FE5C3E65D8AF8B48AD6246925553:"));
}

TEST_CASE("GCC from source needs its libraries and the build tools") {
  const auto spec = load("glibc2.17-s390x");
  CHECK(keys_of(spec.sources) == Strings{"binutils", "gcc", "gmp", "isl", "mpc", "mpfr"});
  CHECK(keys_of(spec.package_sets) ==
        Strings{"build-compiler", "build-root", "emulator", "rootfs", "sysroot"});
  CHECK(spec.sources.at("gcc").package == "gcc-14");
  CHECK(spec.sources.at("gcc").repository->suite == "trixie");
  CHECK(spec.sources.at("mpfr").package == "mpfr4");
  CHECK(spec.package_sets.at("sysroot").architecture->name == "s390x");
  CHECK(spec.package_sets.at("emulator").architecture->name == "x86_64");
  CHECK(spec.package_sets.at("emulator").include == Strings{"usr/bin/qemu-s390x-static"});
}

TEST_CASE_METHOD(SpecFolder, "a prebuilt GCC needs no source, and a package for each language") {
  const auto prebuilt = on_centos + "gcc:\n  provider: prebuilt\n  version: 14.3.0\n";
  const auto spec = read(prebuilt + "  languages: [c++]\n");
  CHECK(spec.sources.empty());
  CHECK(spec.tools.size() == 1);
  CHECK(keys_of(spec.package_sets) == Strings{"build-root", "emulator", "gcc", "rootfs", "sysroot"});
  CHECK(spec.package_sets.at("gcc").packages == Strings{"sysroot_linux-aarch64=2.17",
                                                        "gcc_impl_linux-aarch64=14.3.0",
                                                        "gxx_impl_linux-aarch64=14.3.0"});
  check_refused(prebuilt + "  patches: [t.yaml]\n", 7, "takes no 'patches'");
  CHECK(read(prebuilt + "host: arm64\n").package_sets.at("gcc").architecture->name == "aarch64");
  check_refused(prebuilt + "  bundle: true\nhost: arm64\n", 5, "no bundle of GCC that runs on");
  check_refused(named + "extends: debian12-armv7\ngcc: {provider: prebuilt}\n", 4, "no prebuilt GCC for");
  check_refused(named + "extends: riscv64\ngcc: {provider: prebuilt, version: 15.2.0}\n", 4,
                "no prebuilt GCC for");
}

TEST_CASE_METHOD(SpecFolder, "what a compiler cannot have is refused before it is built") {
  check_refused(named + "extends: aarch64:gcc-11\ntools: [mold]\n", 4, "cannot link with mold");
  check_refused(named + "extends: aarch64\ntools: [mold]\ngcc: {version: 10}\n", 4, "cannot link with mold");
  check_refused(named + "extends: x86_64-linux-musl\nlibraries: [{name: a, build: conda, packages: [a]}]\n",
                4, "conda-forge has no libraries");
  CHECK(read(named + "extends: aarch64:gcc-12\ntools: [mold]\n").package_sets.contains("mold"));
  check_refused(named + "extends: s390x-linux-musl\nllvm: {with: [ubsan]}\n", 4, "sanitizers do not build");
}

TEST_CASE_METHOD(SpecFolder, "a spec pins only what it needs") {
  const auto binutils = read(named + "target: {triple: arm64}\nbinutils: {version: 2.40}\n");
  CHECK(keys_of(binutils.sources) == Strings{"binutils"});
  CHECK(keys_of(binutils.package_sets) == Strings{"build-compiler", "build-root"});
  CHECK(keys_of(load("build-root").package_sets) == Strings{"rootfs"});
  CHECK(keys_of(load("ci").package_sets) == Strings{"build-root", "rootfs"});
  CHECK(read(named + "extends: ci\nrootfs: {arch: armhf}\n").package_sets.at("emulator").include ==
        Strings{"usr/bin/qemu-arm-static"});
}

TEST_CASE_METHOD(SpecFolder, "a version that its recipe lacks needs a source") {
  check_refused(on_centos + "binutils: {version: 2.4}\n", 4, "Did you mean '2.40'?");
  const auto digest = sha256("gcc");
  const auto spec =
      read(on_centos +
           "gcc: {version: 15.1.0, source: {mirror: gnu, path: gcc.tar.xz, sha256: " + digest.hex() + "}}\n");
  CHECK(spec.sources.at("gcc").download == Download{.mirror = "gnu", .path = "gcc.tar.xz", .sha256 = digest});
  CHECK(spec.sources.at("gcc").patches.empty());
  CHECK(spec.sources.contains("gmp"));
}

TEST_CASE_METHOD(SpecFolder, "a spec can choose its build root") {
  write("root.yaml", "extends: build-root\nrootfs: {packages+: [texinfo]}\n");
  auto expected = read(on_centos).package_sets.at("build-root").packages;
  expected.emplace_back("texinfo");
  CHECK(read(on_centos + "build_root: root.yaml\n").package_sets.at("build-root").packages == expected);
  CHECK_THAT(refusal(on_centos + "build_root: common/gcc-14.yaml\n"),
             Catch::Contains("needs a 'rootfs' section"));
}

}  // namespace
}  // namespace rootsmith::spec
