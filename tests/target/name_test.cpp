#include "target/name.hpp"

#include <catch2/catch.hpp>

#include "support/failures.hpp"

namespace rootsmith::target {
namespace {

// "SYSTEM PORT CPU FPU GLIBC", with only what the name says.
std::string meaning_of(const std::string& text) {
  const auto name = Name::require(text, Table::shipped());
  const auto& target = name.target;
  Strings words{name.system != nullptr ? name.system->name : "",
                target.architecture != nullptr ? target.architecture->port_name() : "", target.cpu,
                target.fpu, target.glibc};
  std::erase(words, "");
  return join(words, " ");
}

// Each row maps a meaning to the space-separated names that must have it.
void check_meanings(const std::map<std::string, std::string>& rows) {
  for (const auto& [meaning, names] : rows) {
    for (const auto& name : split(names, ' ')) {
      INFO(name);
      CHECK(meaning_of(name) == meaning);
      CHECK(meaning_of(upper_case(name)) == meaning);
      CHECK(meaning_of(Name::require(name, Table::shipped()).text) == meaning);
    }
  }
}

TEST_CASE("a triple keeps the meaning that it has at home") {
  check_meanings({
      {"armv5", "armv5te-unknown-linux-gnueabi arm-linux-gnueabi"},
      {"armv5 armv6", "arm-unknown-linux-gnueabi"},
      {"armv5 armv7-a", "armv7-unknown-linux-gnueabi"},
      {"armv6", "arm-unknown-linux-gnueabihf armv6l-linux"},
      {"armv6 2.28", "arm-unknown-linux-gnueabihf.2.28"},
      {"armv6-musl", "arm-unknown-linux-musleabihf armv6-alpine-linux-musleabihf"},
      {"armv7", "armv7-unknown-linux-gnueabihf arm-linux-gnueabihf arm-none-linux-gnueabihf"},
      {"armv7 neon", "thumbv7neon-unknown-linux-gnueabihf"},
      {"armv7-musl neon", "thumbv7neon-unknown-linux-musleabihf"},
      {"i686-musl", "i686-unknown-linux-musl i586-alpine-linux-musl x86-linux-musl"},
      {"ppc64le", "powerpc64le-unknown-linux-gnu"},
      {"riscv64", "riscv64gc-unknown-linux-gnu riscv64a23-unknown-linux-gnu"},
      {"riscv64-musl", "riscv64gc-unknown-linux-musl"},
      {"x86_64", "x86_64-pc-linux-gnu x86_64-redhat-linux x86_64-linux"},
      {"x86_64 2.31", "x86_64-linux-gnu.2.31 x86_64-linux-gnu.2.31.1 linux/amd64.2.31"},
  });
}

TEST_CASE("a platform's variant is a CPU level") {
  check_meanings({
      {"aarch64", "linux/arm64 linux/arm64/v8 linux/aarch64 linux_aarch64 linux-arm64"},
      {"aarch64 armv8.2-a", "linux/arm64/v8.2"},
      {"aarch64-musl", "linux-musl-arm64"},
      {"armv5", "linux/arm/v5"},
      {"armv6", "linux/arm/v6 linux_armv6l"},
      {"armv7", "linux/arm linux/arm/v7"},
      {"i686", "linux/386 linux/i386"},
      {"loongarch64", "linux/loong64"},
      {"ppc64le power9", "linux/ppc64le/power9"},
      {"riscv64", "linux/riscv64 linux/riscv64/rva20u64"},
      {"x86_64", "linux/amd64 linux/amd64/v1 linux-64 linux-x64"},
      {"x86_64 x86-64-v2", "linux/amd64/v2 x86-64-v2 x86_64_v2"},
  });
}

TEST_CASE("an image, a wheel's tag or a point release names its system") {
  check_meanings({
      {"alpine3.13", "alpine:3.16"},
      {"alpine3.17", "alpine:3.19.1 node:20-alpine3.19"},
      {"alpine3.20", "alpine alpine:3.21 python:3.12-alpine3.20"},
      {"alpine3.20 armv6-musl", "alpine3.20/armhf arm32v6/alpine:3.21"},
      {"amazonlinux2", "amazonlinux:2 amazonlinux:2.0.20240109.0"},
      {"amazonlinux2023", "public.ecr.aws/amazonlinux/amazonlinux:2023"},
      {"debian12",
       "debian:bookworm-slim debian:bookworm-20240110-slim debian:12.5 python:3.12-slim-bookworm"},
      {"debian12 armv7", "debian12/armhf arm32v7/debian:12 debian:12/linux/arm/v7"},
      {"manylinux2014 aarch64",
       "manylinux2014_aarch64 quay.io/pypa/manylinux2014_aarch64:2024.01.01-1 "
       "cp312-cp312-manylinux_2_17_aarch64.manylinux2014_aarch64"},
      {"manylinux_2_28 x86_64", "manylinux_2_28_x86_64 manylinux_2_30_x86_64"},
      {"manylinux2014 ppc64", "manylinux2014_ppc64 manylinux_2_17_ppc64"},
      {"musllinux_1_2 armv7-musl", "musllinux_1_2_armv7l"},
      {"raspios12 armv6", "raspios12/armhf raspbian:bookworm/arm"},
      {"rhel7", "centos:7 centos:7.9.2009 centos:centos7"},
      {"rhel8",
       "rhel8.6 rhel-8 rockylinux:8 rockylinux/rockylinux:8.9-minimal oraclelinux:8-slim "
       "registry.access.redhat.com/ubi8/ubi-minimal:8.9"},
      {"rhel8 x86_64 x86-64-v3", "rhel8.6/amd64/v3"},
      {"rhel9", "quay.io/centos/centos:stream9 redhat/ubi9 almalinux:9.3"},
      {"sles12", "sles12sp5"},
      {"sles15sp5", "opensuse/leap:15.5 registry.suse.com/suse/sle15:15.5"},
      {"ubuntu22.04",
       "docker.io/library/ubuntu:22.04 ubuntu22.04.3 ubuntu-22.04 ubuntu:jammy-20240111 "
       "localhost:5000/ubuntu:22.04@sha256:" +
           std::string(64, 'a')},
      {"ubuntu24.04 aarch64", "ubuntu-24.04-arm ubuntu24.04-arm64 arm64v8/ubuntu:noble"},
  });
}

TEST_CASE("a name that is not known is refused with the cause, and never taken for a near one") {
  const auto row = GENERATE(table<std::string, std::string>({
      {"i586-unknown-linux-gnu", "The oldest 32-bit x86 is i686"},
      {"armv4t-unknown-linux-gnueabi", "The oldest ARM is armv5"},
      {"arm-unknown-linux-musleabi", "only glibc"},
      {"x86_64-pc-windows-gnu", "Only Linux"},
      {"aarch64-linux-android", "Only Linux"},
      {"windows/amd64", "Only Linux"},
      {"x86_64-unknown-linux-gnux32", "not a known target"},
      {"linux/mips64le", "not a known target"},
      {"linux/amd64/v5", "not a known target"},
      {"rhel8/mips", "'mips' is not a known target"},
      {"manylinux2014_mips", "'mips' is not a known target"},
      {"manylinux1_aarch64", "there is no manylinux1 for aarch64"},
      {"ubuntu:22.10", "Its known releases: ubuntu14.04"},
      {"debian:latest", "Its known releases: debian7"},
      {"debian:jammy", "Its known releases: debian7"},
      {"alpine:3.9", "Its known releases: alpine3.12"},
  }));
  CHECK_THAT(test::failure_of([&] { meaning_of(std::get<0>(row)); }), Catch::Contains(std::get<1>(row)));
}

TEST_CASE("a moving tag is refused, and a tag that names its release is not") {
  for (const auto* tag : {"alpine:latest", "alpine:3", "alpine:edge", "alpine:latest/arm64", "alpine:3/armhf",
                          "python:3.12-alpine", "node:alpine/arm64", "fedora:latest", "fedora:rawhide",
                          "fedora-minimal:latest", "raspios:latest", "debian:stable-slim", "ubuntu:rolling",
                          "docker.io/library/alpine", "arm64v8/alpine", "quay.io/fedora/fedora"}) {
    CHECK_THAT(
        test::failure_of([&] { meaning_of(tag); }),
        Catch::StartsWith("'" + std::string(tag) + "' is a moving tag") && Catch::Contains("known releases"));
  }
  check_meanings({{"rhel9", "redhat/ubi9:latest ubi9/ubi-minimal:latest"}, {"fedora44", "fedora fedora:44"}});
}

TEST_CASE("a system with a later CPU than its port's is judged by that CPU") {
  const auto cpu_of = [](const std::string& text) {
    return Name::require(text, Table::shipped()).named_ports().platforms.at(0).target.cpu;
  };
  CHECK(cpu_of("raspios12/armhf") == "armv6kz");
  CHECK(cpu_of("raspios12/armv7") == "armv7-a");
}

TEST_CASE("a path is no name") {
  for (const auto* path : {"./rhel8", "/srv/debian12", "build/debian12", "build/alpine", "./amd64/alpine",
                           "rhel8.yaml", "my-linux-spec.yaml"})
    CHECK_FALSE(Name::read(path, Table::shipped()));
}

}  // namespace
}  // namespace rootsmith::target
