#include "spec/starter.hpp"
#include "spec_folder.hpp"
#include "support/failures.hpp"

namespace rootsmith::spec {
namespace {

TEST_CASE_METHOD(SpecFolder, "a name gives the same target wherever it goes, and takes a compiler there") {
  const auto [typed, meaning] = GENERATE(table<std::string, std::string>({
      {"linux/amd64/v2", "x86_64-unknown-linux-gnu x86-64-v2"},
      {"ARM64", "aarch64-unknown-linux-gnu armv8-a"},
      {"thumbv7neon-unknown-linux-gnueabihf.2.28", "armv7l-unknown-linux-gnueabihf armv7-a neon"},
      {"armv7-unknown-linux-gnueabi", "armv5tel-unknown-linux-gnueabi armv5te"},
      {"alpine:3.19.1/armhf", "armv6l-unknown-linux-musleabihf armv6kz vfpv2 alpine3.17"},
      {"docker.io/library/rockylinux:9/amd64", "x86_64-unknown-linux-gnu x86-64-v2 rhel9"},
      {"quay.io/pypa/manylinux2014_aarch64:latest", "aarch64-unknown-linux-gnu armv8-a manylinux2014"},
  }));
  INFO(typed);
  const auto check_target = [&, wanted = meaning](const Spec& spec) {
    Strings words{spec.target->triple, spec.target->cpu, spec.target->fpu};
    for (const auto& system : spec.systems) words.push_back(system.name);
    std::erase(words, "");
    CHECK(join(words, " ") == wanted);
  };
  const auto with_compiler = typed + ":Clang-22";
  check_target(load(typed));
  check_target(read(named + "target: {triple: '" + typed + "'}"));
  write("rows.yaml", "schema: 1\nmatrix: [s390x-linux-gnu, '" + with_compiler + "']");
  for (const auto& spec :
       {load(with_compiler), read(named + "extends: " + with_compiler), load_all(folder / "rows.yaml").at(1),
        load((folder / "rows.yaml").string() + ":" + with_compiler),
        load(write_starter({"started", typed, "CLANG-22"}, folder))}) {
    check_target(spec);
    CHECK_THAT(spec.compilers.at(0).version, Catch::StartsWith("22."));
  }
}

TEST_CASE_METHOD(SpecFolder, "a system alone is for this machine, and init writes that down") {
  const auto machine = target::Table::shipped().parse(target::own_triple).architecture->name;
  CHECK(load("RHEL8").name == "rhel8-" + machine);
  CHECK(load("debian:bookworm-slim").name == "debian12-" + machine);
  CHECK_THAT(read_file(write_starter({"mine", "centos:7"}, folder)),
             Catch::Contains("extends: rhel7/" + machine + ":"));
  CHECK(
      load_all(write_starter({"both", "rhel8/arm64:gcc,RHEL8/ARM64:gcc,rhel8/arm64:clang"}, folder)).size() ==
      2);
}

TEST_CASE_METHOD(SpecFolder, "files and shipped specs come before names") {
  CHECK_FALSE(load("CentOS7-aarch64").is_target_name);
  write("rhel8.yaml", named);
  check_refused(named + "extends: rhel8", 3, "Did you mean 'rhel8.yaml'?");
  check_refused(named + "extends: centos7-aarch64-prebuit", 3, "Did you mean 'centos7-aarch64-prebuilt'?");
}

TEST_CASE_METHOD(SpecFolder, "a spec's keys take names, and may not contradict them") {
  CHECK(read(named + "target: {triple: x86_64-linux-gnu.2.28}").target->glibc == "2.28");
  CHECK(read(named + "target: {triple: arm64, systems: ['ubuntu:20.04', manylinux_2_28_aarch64]}")
            .target->glibc == "2.28");
  CHECK(
      read(named + "rootfs: {arch: linux/arm/v6, files: [{path: a, text: a}]}").rootfs->architecture->name ==
      "armv6");
  check_refused(named + "target: {triple: linux/amd64/v2, cpu: x86-64}", 3, "means the cpu x86-64-v2");
  check_refused(named + "target: {triple: arm64, systems: manylinux2014_x86_64}", 3,
                "there is no manylinux2014 for aarch64");
  check_refused(named + "target: {triple: arm64, systems: linux/arm64}", 3, "names a machine");
}

TEST_CASE_METHOD(SpecFolder, "check finds a project's folder that the source lacks") {
  write("src/cli/go.mod", "module cli\n");
  const auto with = [](const std::string& projects) {
    return named + "extends: rhel8/aarch64\ntools: [{name: go, options: {projects: [" + projects +
           "]}}]\nrelease: {source: src, command: go build, collect: [cli]}";
  };
  CHECK(refusal(with("cli, .")) == "accepted");
  check_refused(with("nope"), 4, "the source has no folder 'nope'");
}

}  // namespace
}  // namespace rootsmith::spec
