#include <catch2/catch.hpp>

#include "packages/resolving_fixture.hpp"
#include "support/programs.hpp"
#include "support/repositories.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

struct Yum : Resolving {
  Yum() : Resolving(spec::Repository::Type::rpm, "aarch64") { repository().keyring = key.armored(); }

  void offer(const std::vector<Rpm>& rpms) {
    for (const auto& rpm : rpms) make_rpm(rpm, root / "Packages");
    publish_rpms(root.path(), &key);
  }

  const SigningKey& key = SigningKey::current();
};

TEST_CASE_METHOD(Yum, "RPMs are solved by name, version, capability and file") {
  offer({{"app", {"Requires: /bin/sh, libz.so.1()(64bit), data >= 1:1, (nosuch or foo)"}},
         {"plugin", {"Requires: /usr/share/data/table"}},
         {"broken", {"Requires: /usr/share/nosuch"}},
         {"shell", {}, {{"bin/sh", "sh"}}},
         {"foo"},
         {"a-foo", {"Provides: foo"}},
         {"zlib", {"Provides: libz.so.1()(64bit)"}, {}, "1.9"},
         {"zlib", {"Provides: libz.so.1()(64bit)"}, {}, "1.10"},
         {"zlib", {"Provides: libz.so.1()(64bit)"}, {}, "2", "x86_64"},
         {"data", {"Epoch: 1"}, {{"usr/share/data/table", "table"}}, "1", "noarch"}});
  CHECK(solve({"app"}) == Strings{"app=1-1", "data=1:1-1", "foo=1-1", "shell=1-1", "zlib=1.10-1"});
  const auto& app = section.packages[0];
  CHECK(app.license == "MIT");
  CHECK(app.download.path == "Packages/app-1-1.aarch64.rpm");
  CHECK(app.download.sha256 == sha256_file(root / app.download.path));
  CHECK(solve({"zlib=1.9"}) == Strings{"zlib=1.9-1"});
  CHECK(server.count("filelists") == 0);

  CHECK(solve({"plugin"}) == Strings{"data=1:1-1", "plugin=1-1"});
  CHECK(server.count(".rpm") == 0);
  CHECK_THAT(refusal({"broken"}), Contains("nothing provides /usr/share/nosuch"));

  pin(make_rpm({"own", {"Requires: /bin/sh"}}, root / "own"));
  CHECK(solve({}) == Strings{"own=1-1", "shell=1-1"});
}

// A document of modules.yaml. Each artifact is NAME-0:VERSION.
std::string module_build(const std::string& name, const std::string& stream, const std::string& needs,
                         const Strings& artifacts) {
  return "---\ndocument: modulemd\nversion: 2\ndata:\n  name: " + name + "\n  stream: '" + stream +
         "'\n  version: 1\n  context: c" + sha256(needs).hex().substr(0, 7) +
         "\n  arch: aarch64\n  summary: s\n  description: d\n  license: {module: [MIT]}\n"
         "  dependencies:\n  - requires: {platform: [el8]" +
         needs + "}\n  artifacts: {rpms: ['" + join(artifacts, "-1.aarch64', '") + "-1.aarch64']}\n...\n";
}

std::string default_stream(const std::string& name, const std::string& stream) {
  return "---\ndocument: modulemd-defaults\nversion: 1\ndata: {module: " + name + ", stream: '" + stream +
         "'}\n...\n";
}

TEST_CASE_METHOD(Yum, "of each module, only the default stream is taken, or the one that is asked for") {
  repository().trusted = true;
  offer({{"app", {"Requires: perl, driver"}},
         {"perl", {}, {}, "26"},
         {"perl", {}, {}, "30"},
         {"perl", {}, {}, "99"},
         {"cpan", {}, {}, "26"},
         {"cpan", {}, {}, "30"},
         {"driver", {}, {}, "1.26"},
         {"driver", {}, {}, "1.30"},
         {"ldap"},
         {"stray", {}, {}, "1.module+el8"}});
  write_file(root / "modules.yaml", module_build("perl", "26", "", {"perl-0:26", "cpan-0:26"}) +
                                        module_build("perl", "30", "", {"perl-0:30", "cpan-0:30"}) +
                                        module_build("driver", "1", ", perl: ['26']", {"driver-0:1.26"}) +
                                        module_build("driver", "1", ", perl: ['30']", {"driver-0:1.30"}) +
                                        module_build("ldap", "1", "", {"ldap-0:1"}) +
                                        default_stream("perl", "26") + default_stream("driver", "1"));
  shell("modifyrepo_c --mdtype=modules modules.yaml repodata", root.path());

  CHECK(solve({"app", "cpan"}) == Strings{"app=1-1", "cpan=26-1", "driver=1.26-1", "perl=26-1"});
  CHECK(solve({"perl=99"}) == Strings{"perl=99-1"});
  CHECK_THAT(refusal({"perl=30", "cpan=26"}), Contains("does not go with"));
  CHECK_THAT(refusal({"ldap"}), Contains("not the default") && Contains("1-1 (ldap:1)"));
  CHECK(solve({"ldap=1"}) == Strings{"ldap=1-1"});
  CHECK_THAT(refusal({"stray"}), Contains("no modular metadata"));

  CHECK(solve({"app", "perl=30"}) == Strings{"app=1-1", "driver=1.30-1", "perl=30-1"});
  pins.packages = section.packages;
  CHECK(solve({"app", "cpan"}) == Strings{"app=1-1", "cpan=30-1", "driver=1.30-1", "perl=30-1"});
  CHECK(solve({"app", "perl=26"}) == Strings{"app=1-1", "driver=1.26-1", "perl=26-1"});
}

TEST_CASE_METHOD(Yum, "an RPM index may have any usual compression, and needs SHA-256") {
  make_rpm({"app"}, root.path());
  for (const auto* compression : {"gz", "bz2", "xz"}) {
    publish_rpms(root.path(), &key, {"--general-compress-type", compression});
    CHECK(solve({"app"}) == Strings{"app=1-1"});
  }
  publish_rpms(root.path(), &key, {"--checksum", "sha512"});
  CHECK_THAT(refusal({"app"}), Contains("SHA-256") && Contains("package_files"));
}

TEST_CASE_METHOD(Yum, "a signed repomd.xml vouches for the index, and only with the spec's key") {
  offer({{"app"}});
  shell("truncate -s -1 repodata/*primary.xml*", root.path());
  CHECK_THAT(refusal({"app"}), Contains("primary.xml") && Contains("wrong bytes"));
  edit_file(root / "repodata/repomd.xml", "<revision>", "<revision>1");
  CHECK_THAT(refusal({"app"}), Contains("repomd.xml: bad signature"));
  publish_rpms(root.path(), &SigningKey::stranger());
  CHECK_THAT(refusal({"app"}), Contains("none of the spec's keys"));
}

TEST_CASE_METHOD(Yum, "where the index is not signed, each package must be") {
  const bool covers_payload = GENERATE(false, true);
  const auto options = covers_payload ? Strings{"--rpmv3"} : Strings{};
  const auto rpm = [&](const std::string& name, const SigningKey* signer) {
    auto file = make_rpm({.name = name, .files = {{"x", "first words"}}, .payload = "w.ufdio"}, root.path());
    if (signer != nullptr) sign_rpm(file, *signer, options);
    return file;
  };
  rpm("good", &key);
  rpm("bare", nullptr);
  rpm("foreign", &SigningKey::stranger());
  edit_file(rpm("payload", &key), "first words", "other words");
  publish_rpms(root.path(), nullptr);

  CHECK(solve({"good"}) == Strings{"good=1-1"});
  CHECK_THAT(refusal({"bare"}), Contains("bare-1-1.aarch64.rpm") && Contains("not signed either"));
  CHECK_THAT(refusal({"foreign"}), Contains("none of the spec's keys"));
  CHECK_THAT(refusal({"payload"}), Contains(covers_payload ? "bad signature" : "payload is not the one"));
  repository().trusted = true;
  CHECK(solve({"bare"}) == Strings{"bare=1-1"});
}

}  // namespace
}  // namespace rootsmith::test
