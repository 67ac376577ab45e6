#include "net/mirrors.hpp"

#include <catch2/catch.hpp>

#include "net/scoped_environment.hpp"
#include "net/url.hpp"
#include "support/failures.hpp"
#include "support/repositories.hpp"

namespace rootsmith::test {
namespace {

// This fixture fakes a machine's mirror settings. Its addresses are only listed, never contacted.
struct MirrorMachine {
  MirrorMachine() {
    write_file(home / "specs/common/mirrors.yaml", R"(
      mirrors:
        my-distro:
          apt-suites: [bookworm]
          public: [https://public.invalid, "https://snapshot.invalid/{date}"]
        my-forge:
          conda-channel: my-forge)");
  }

  Strings addresses(const std::string& name, const std::string& date = "") const {
    Strings found;
    net::Mirrors(settings).find(name, date, [&](const std::string& url) {
      found.push_back(url);
      return false;
    });
    return found;
  }

  TempDir home;
  net::Settings settings{.apt_folder = home / "apt"};
  ScopedEnvironment variables{
      {{"ROOTSMITH_DATA", home.path()}, {"XDG_CONFIG_HOME", home.path()}, {"PATH", home / "bin"}}};
};

TEST_CASE_METHOD(MirrorMachine,
                 "a mirror is looked up in the option, variable, config, machine and built-in list") {
  settings.mirrors = {{"my-distro", "https://option.invalid/"}, {"other", "https://other.invalid"}};
  const ScopedEnvironment variable(
      Environment{{"ROOTSMITH_MIRROR_MY_DISTRO", "https://variable.invalid https://option.invalid"}});
  write_files({{"rootsmith/config.yaml", "schema: 1\nmirrors: {my-distro: [https://config.invalid]}"},
               {"apt/sources.list", "deb https://apt.invalid bookworm main"}},
              home.path());
  Strings expected{"https://option.invalid", "https://variable.invalid", "https://config.invalid",
                   "https://apt.invalid"};
  CHECK(addresses("my-distro", "2025-01-31") == expected);

  const ScopedEnvironment with_public(Environment{{"ROOTSMITH_PUBLIC_MIRRORS", ""}});
  expected.emplace_back("https://public.invalid");
  CHECK(addresses("my-distro") == expected);
  expected.emplace_back("https://snapshot.invalid/20250131");
  CHECK(addresses("my-distro", "2025-01-31") == expected);
}

TEST_CASE_METHOD(MirrorMachine, "apt's sources are read in both formats") {
  write_files({{"apt/sources.list",
                "# deb https://comment.invalid bookworm main\n"
                "deb [arch=amd64 signed-by=/key]\thttps://vendor.invalid bookworm main # ours\n"
                "deb https://component.invalid bookworm stable\n"
                "deb https://suite.invalid noble main\n"},
               {"apt/sources.list.d/a.sources",
                "URIs: https://off.invalid\nSuites: bookworm\nComponents: main\nEnabled: no\n\n"
                "URIs: mirror+file:" +
                    (home / "list").string() +
                    "\n# a comment\nSuites: bookworm-updates\n bookworm\nComponents: main\n"},
               {"apt/sources.list.d/b.list.save", "deb https://saved.invalid bookworm main"},
               {"list", "https://cloud.invalid/my-distro\tpriority:1\n"}},
              home.path());
  CHECK(addresses("my-distro") == Strings{"https://cloud.invalid/my-distro", "https://vendor.invalid"});
}

TEST_CASE_METHOD(MirrorMachine, "the conda client is asked for its channel's address") {
  CHECK(addresses("my-forge").empty());
  write_file(home / "bin/micromamba", R"(#!/bin/sh
    echo '{"channels": ["https://conda.invalid/my-forge/linux-64", "https://conda.invalid/my-forge/noarch",
                        "https://conda.invalid/defaults/noarch"]}')");
  fs::permissions(home / "bin/micromamba", fs::perms::owner_all);
  CHECK(addresses("my-forge") == Strings{"https://conda.invalid/my-forge"});
}

TEST_CASE_METHOD(MirrorMachine, "a bad config file is refused by file and line") {
  write_file(home / "rootsmith/config.yaml", "schema: 1\nmirrors: [https://config.invalid]\n");
  CHECK_THAT(failure_of([&] { addresses("my-distro"); }), Catch::Contains("config.yaml:2: expected a map"));
}

TEST_CASE("URLs are escaped, and lose their credentials") {
  CHECK(net::join_url("http://h/d/", "./g++ 1%.deb") == "http://h/d/g%2B%2B%201%25.deb");
  CHECK(net::without_credentials("https://me:p@ss@h/a@b") == "https://h/a@b");
  CHECK(net::without_credentials("https://me:pa/ss@h/a") == "https://h/a");
  for (const auto* plain : {"https://h:8080/m/@v/list", "https://[::1]:80/m/@v/list"})
    CHECK(net::without_credentials(plain) == plain);
  CHECK(net::without_credentials("https://h/t/token/channel") == "https://h/channel");
}

}  // namespace
}  // namespace rootsmith::test
