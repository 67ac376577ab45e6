#include "spec_folder.hpp"
#include "support/failures.hpp"

namespace rootsmith::spec {
namespace {

TEST_CASE("SYSTEM/ARCH is a target's name, with that system's libc and CPU") {
  const auto rhel = load("rhel9/x86_64");
  CHECK(rhel.name == "rhel9-x86_64");
  CHECK(rhel.target->glibc == "2.34");
  CHECK(rhel.target->cpu == "x86-64-v2");
  CHECK(rhel.systems.at(0).name == "rhel9");
  CHECK(load("alpine/arm64:clang").target->triple == "aarch64-unknown-linux-musl");
  CHECK_THAT(test::failure_of([] { load("rhel9/riscv64"); }),
             Catch::Contains("there is no rhel9 for riscv64"));
  CHECK_THAT(test::failure_of([] { load("rhel99/x86_64"); }),
             Catch::Contains("'rhel99' is not a known system"));
  CHECK_THAT(test::failure_of([] { load("manylinux1/x86_64"); }),
             Catch::Contains("no toolchain for glibc 2.5"));
}

TEST_CASE_METHOD(SpecFolder,
                 "target.systems gives the oldest glibc and CPU, and refuses a target above them") {
  const auto spec = read(named + "target: {triple: s390x, systems: [rhel9, ubuntu20.04]}");
  CHECK(spec.target->glibc == "2.31");
  CHECK(spec.target->cpu == "z13");
  CHECK(read(on_centos + "target: {systems: rhel8}").target->glibc == "2.17");
  check_refused(on_centos + "target: {glibc: 2.28, systems: [rhel7]}", 4, "rhel7 has glibc 2.17");
  check_refused(on_centos + "target: {systems: [alpine]}", 4, "there is no alpine3.20 for aarch64-linux-gnu");
  check_refused(on_centos + "target: {systems: [rehl8]}", 4, "'rehl8' is not a known system");
  write("mine/rhel8.yaml", "schema: 1\nextends: rhel8\nlibraries: {libX11.so.6: []}");
  CHECK(read(on_centos + "systems: [mine]\ntarget: {systems: [rhel8]}")
            .systems[0]
            .platforms[0]
            .libraries.contains("libX11.so.6"));
}

}  // namespace
}  // namespace rootsmith::spec
