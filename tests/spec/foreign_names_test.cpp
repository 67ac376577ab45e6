#include <set>

#include "spec/starter.hpp"
#include "spec/target_name.hpp"
#include "spec/target_sections.hpp"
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
      {"raspios/arm/v7", "armv7l-unknown-linux-gnueabihf armv7-a vfpv3-d16 raspios12"},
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
  for (const auto& spec : {load(with_compiler), read(named + "target: {triple: '" + with_compiler + "'}"),
                           read(named + "extends: " + with_compiler), load_all(folder / "rows.yaml").at(1),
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
                "'manylinux2014_x86_64' is for x86_64, and the target is aarch64");
  check_refused(named + "target: {triple: arm64, systems: linux/arm64}", 3, "names a machine");
}

TEST_CASE_METHOD(SpecFolder, "every system with every spelling of a machine gives a spec or a usage error") {
  const auto& targets = target::Table::shipped();
  std::set<std::string> machines{"arm/v5", "arm/v6", "arm/v7", "arm64/v8.2", "amd64/v3", "386", "x64"};
  for (const auto* port : targets.all()) {
    machines.insert({port->name, port->debian, port->rpm, port->triple});
    machines.insert(port->aliases.begin(), port->aliases.end());
  }
  // Loading a spec is slow, so it is done once for each pair of the system's target and the named target.
  std::set<std::string> loaded;
  int specs = 0;
  for (const auto& system : target::Systems::shipped().all()) {
    for (const auto& machine : machines) {
      const auto typed = system.name + "/" + machine;
      INFO(typed);
      try {
        const auto name = TargetName::parse(typed);
        if (!name) continue;
        const auto& port = system.platform_for(*name->target.architecture)->target;
        if (!loaded.insert(join({port.triple, port.cpu, name->target.triple, name->target.cpu}, " ")).second)
          continue;
        const auto spec = load(typed);
        CHECK(has_level(*spec.target->architecture, spec.target->cpu));
        CHECK(spec.systems.at(0).name == system.name);
        ++specs;
      } catch (const UsageError& error) {
        CHECK_FALSE(error.remedy().empty());
      }
    }
  }
  CHECK(specs >= std::ssize(targets.all()));
}

TEST_CASE_METHOD(SpecFolder, "a target for ARMv7 must say that it leaves out a system's ARMv6") {
  check_refused(named + "target: {triple: armhf, systems: [raspios12]}", 3,
                "raspios12 is for armv6, where programs for armv7 do not run");
  CHECK(read(named + "target: {triple: armhf, systems: [raspios12/armv7]}").target->cpu == "armv7-a");
  CHECK(read(named + "target: {triple: armhf, cpu: armv7ve, systems: [raspios12]}").target->cpu == "armv7ve");
  CHECK(read(named + "target: {triple: armv6, systems: [raspios12, 'debian:12:gcc']}").target->cpu ==
        "armv6");
}

TEST_CASE_METHOD(SpecFolder, "a name keeps each compiler that a lock can pin") {
  const auto name = *TargetName::parse("aarch64-linux-gnu.2.17");
  const auto from_lock = [&](const std::string& family, const std::string& version) {
    Json lock;
    lock["sections"][family]["packages"].push_back({{"name", family}, {"version", version}});
    write("a.lock", lock.dump());
    return compiler_of_lock(name, folder / "a.lock");
  };
  for (const auto& compiler : compilers_for(name.target)) {
    const auto parts = split(compiler, '-');
    CHECK(from_lock(parts.at(0), parts.at(1)) == compiler);
  }
  CHECK_THAT(from_lock("clang", "22.1.0"), Catch::StartsWith("clang-22.1."));
  CHECK_THAT(test::failure_of([&] { from_lock("clang", "2.9"); }),
             Catch::Contains("a.lock: it pins clang-2.9"));
  CHECK(compiler_of_lock(name, folder / "absent.lock").empty());
}

TEST_CASE_METHOD(SpecFolder, "rows that are one system here keep the names that they were given") {
  write("rows.yaml",
        "schema: 1\nmatrix: [debian:12/arm64, 'alpine:3.18', 'alpine:3.19', rhel8.6/arm64, rhel8.10/arm64]");
  const auto file = (folder / "rows.yaml").string();
  Strings names;
  for (const auto& spec : load_all(file)) names.push_back(spec.name);
  CHECK(names == Strings{"debian12-arm64", "alpine-3.18", "alpine-3.19", "rhel8.6-arm64", "rhel8.10-arm64"});
  CHECK(load(file + ":alpine:3.19").name == "alpine-3.19");
  CHECK(load(file + ":debian:12/arm64").name == "debian12-arm64");
  CHECK(read(named + "extends: rows.yaml:rhel8.10/arm64").systems.at(0).name == "rhel8");
  check_refused("schema: 1\nmatrix: [rhel8/arm64, RHEL8/arm64]", 2, "'rhel8/arm64' and 'RHEL8/arm64'");
}

TEST_CASE_METHOD(SpecFolder, "a triple that does not fit what is extended is the fault of the user's file") {
  const std::string parent = GENERATE("linux/arm/v6", "raspios12/armv6", "linux/amd64/v2", "linux/amd64");
  check_refused(named + "extends: " + parent + "\ntarget: {triple: linux/arm64}", 4,
                "'linux/arm64' is for aarch64, and what the spec extends is for ");
  check_refused(named + "extends: debian12/arm64\ntarget: {triple: riscv64}", 3,
                "there is no debian12 for riscv64");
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
