#include "target/system.hpp"

#include <catch2/catch.hpp>

#include "support/failures.hpp"

namespace rootsmith::target {
namespace {

TEST_CASE("every shipped system says where its figures are from, and they are listed oldest first") {
  const auto& systems = Systems::shipped();
  for (const auto& system : systems.all()) {
    CAPTURE(system.name);
    CHECK_FALSE(system.source.empty());
    CHECK_FALSE(system.description.empty());
    CHECK(systems.find(system.name) == &system);
  }
  CHECK(systems.all().front().name == "manylinux1");
  CHECK(systems.find("rhel7") < systems.find("debian8"));
  CHECK(systems.at("CentOS7").name == "rhel7");
  for (const auto* name : {"ubuntu26.04", "fedora44", "sles16", "sles15sp7", "raspios13", "alpine3.24"})
    CHECK(systems.at(name).name == name);
  CHECK_THAT(test::failure_of([&] { systems.at("ubuntu2004"); }), Catch::Contains("'ubuntu20.04'"));
}

TEST_CASE("a port has its own CPU, pages and libraries, and else the system's") {
  const auto port = [](const char* system, const char* name) {
    return *Systems::shipped().at(system).platform_for(*Table::shipped().find(name));
  };
  CHECK(port("rhel9", "x86_64").target.cpu == "x86-64-v2");
  CHECK(port("rhel7", "arm64").page_size == 65536);
  CHECK(port("debian12", "arm64").page_size == 4096);
  CHECK(port("manylinux_2_26", "x86_64").libraries.at("libstdc++.so.6")[0] == "GLIBCXX_3.4.22");
  CHECK(port("manylinux_2_26", "arm64").libraries.at("libstdc++.so.6")[0] == "GLIBCXX_3.4.24");
  CHECK(port("alpine", "arm64").target.triple == "aarch64-unknown-linux-musl");
  CHECK(port("raspios", "armv7").target.architecture->name == "armv6");
  CHECK(port("raspios12", "arm64").page_size == 16384);
  CHECK(Systems::shipped().at("raspios12").platform_for(*Table::shipped().find("x86_64")) == nullptr);
  CHECK(port("rhel8", "x86_64").libraries.contains("libmvec.so.1"));
  CHECK_FALSE(port("rhel8", "arm64").libraries.contains("libmvec.so.1"));
  CHECK(port("rhel10", "arm64").libraries.contains("libmvec.so.1"));
}

TEST_CASE("a version is judged within its family") {
  const Strings newest{"GLIBCXX_3.4.19", "CXXABI_1.3.7", "CXXABI_TM_1"};
  for (const auto* version :
       {"GLIBCXX_3.4", "GLIBCXX_3.4.9", "GLIBCXX_LDBL_3.4.10", "CXXABI_ARM_1.3.3", "CXXABI_TM_1"})
    CHECK(has_version(newest, version));
  for (const auto* version :
       {"GLIBCXX_3.4.20", "GLIBCXX_LDBL_3.4.21", "CXXABI_FLOAT128", "CXXABI_TM_2", "GCC_3.0"})
    CHECK_FALSE(has_version(newest, version));
  const Strings patched{"XZ_5.0", "XZ_5.2.2"};
  CHECK(has_version(patched, "XZ_5.2.2"));
  CHECK_FALSE(has_version(patched, "XZ_5.2"));
}

TEST_CASE("a glibc alone stands for the least that systems with it have") {
  const auto& systems = Systems::shipped();
  CHECK(systems.libraries_with_glibc("2.17").at("libgcc_s.so.1") == Strings{"GCC_4.8.0"});
  CHECK(systems.libraries_with_glibc("2.19").at("libstdc++.so.6")[0] == "GLIBCXX_3.4.19");
  CHECK(std::ranges::count(systems.libraries_with_glibc("2.30").at("libstdc++.so.6"), "GLIBCXX_3.4.28") == 1);
  // SLES 16 has glibc 2.40 but a newer GCC than Debian 13, so Debian's libstdc++ sets the limit.
  CHECK(std::ranges::count(systems.libraries_with_glibc("2.40").at("libstdc++.so.6"), "GLIBCXX_3.4.33") == 1);
  CHECK_FALSE(systems.libraries_with_glibc("2.17").contains("libssl.so.10"));
  CHECK(systems.libraries_with_glibc("2.99") == glibc_libraries());
}

TEST_CASE("a user's system extends a shipped one, and a bad one is refused with its line") {
  const TempDir folder;
  const auto read = [&](const std::string& text) {
    write_file(folder / "ours.yaml", "schema: 1\n" + text);
    return read_system(folder / "ours.yaml", Table::shipped());
  };
  const auto ours = read("extends: rhel8\nlibraries: {libX11.so.6: [], libz.so.1: null}");
  CHECK(ours.libc_text() == "glibc 2.28");
  CHECK(ours.aliases.empty());
  CHECK(ours.platforms[0].libraries.contains("libX11.so.6"));
  CHECK_FALSE(ours.platforms[0].libraries.contains("libz.so.1"));
  CHECK(read(system_text(ours).substr(10)).platforms[0].libraries == ours.platforms[0].libraries);

  CHECK(read("extends: alpine3.12\nsymbols_since: {1.2.0: [own_*]}").platforms[0].lacked_symbols ==
        Strings{"own_*"});

  const auto [text, problem] = GENERATE(table<std::string, std::string>(
      {{"extends: rhel88", "ours.yaml:2: extends: there is no system 'rhel88'"},
       {"architectures: {x86_64: {}}", "the system has no libc"},
       {"glibc: 2.17\narchitectures: {vax: {}}", "ours.yaml:3: architectures: 'vax' is not known"},
       {"glibc: new\narchitectures: {x86_64: {}}", "ours.yaml:2: "}}));
  CHECK_THAT(test::failure_of([&, &given = text] { read(given); }), Catch::Contains(problem));
}

}  // namespace
}  // namespace rootsmith::target
