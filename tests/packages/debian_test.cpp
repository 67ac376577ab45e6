#include <catch2/catch.hpp>
#include <random>

#include "packages/resolving_fixture.hpp"
#include "support/programs.hpp"
#include "support/repositories.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

struct Debian : Resolving {
  Debian() : Resolving(spec::Repository::Type::deb, "armhf") {
    repository().suite = "stable";
    repository().components = {"main"};
    repository().trusted = true;
  }

  void offer(const std::vector<Deb>& debs) {
    archive.add(debs);
    archive.publish();
  }

  void offer_signed_by(const SigningKey& key) {
    archive.key = &key;
    repository().trusted = false;
    repository().keyring = key.keyring();
    offer({{"app"}});
  }

  DebRepository archive{root.path()};
};

TEST_CASE_METHOD(Debian, "a recommended repository that lists no architectures is still read") {
  offer({{"app"}});
  repository().recommended = true;
  shell("sed -i /^Architectures:/d dists/stable/Release", root.path());
  CHECK(solve({"app"}) == Strings{"app=1"});
}

TEST_CASE_METHOD(Debian, "the solver chooses as apt does, whatever the order of the index") {
  archive.add(
      {{"app", {"Depends: foo, awk, nosuch | bar, zebra | ant, lib (<< 3), perl:any", "Recommends: extra"}},
       {"foo"},
       {"foo-plus", {"Provides: foo"}},
       {"a-foo", {"Provides: foo", "Priority: required"}},
       {"gawk", {"Provides: awk", "Priority: optional"}},
       {"mawk", {"Provides: awk", "Priority: required"}},
       {"bar"},
       {"zebra"},
       {"ant"},
       {"perl"},
       {"extra"},
       {.name = "lib", .version = "2~rc1"},
       {.name = "lib", .version = "2"},
       {.name = "lib", .version = "3"},
       {.name = "lib", .version = "2.5", .architecture = "amd64"}});
  std::mt19937 random(1);
  for (int round = 0; round < 8; ++round) {
    std::shuffle(archive.stanzas.begin(), archive.stanzas.end(), random);
    archive.publish();
    CHECK(solve({"app"}) == Strings{"app=1", "bar=1", "foo=1", "lib=2", "mawk=1", "perl=1", "zebra=1"});
  }
  CHECK(solve({"app", "gawk", "ant", "lib=2~rc1"}) ==
        Strings{"ant=1", "app=1", "bar=1", "foo=1", "gawk=1", "lib=2~rc1", "perl=1"});
}

TEST_CASE_METHOD(Debian, "a set can add the Essential packages, or leave out dependencies") {
  offer({{"app", {"Pre-Depends: lib"}}, {"lib"}, {"shell", {"Essential: yes"}}});
  CHECK(solve({"app"}) == Strings{"app=1", "lib=1"});
  set.essential = true;
  set.dependencies = false;
  CHECK(solve({"app"}) == Strings{"app=1", "shell=1"});
}

TEST_CASE_METHOD(Debian, "what cannot be solved is explained") {
  offer({{"app", {"Depends: missing (>= 2)"}}, {"left", {"Conflicts: right"}}, {"right"}});
  CHECK_THAT(refusal({"ap"}), Contains("no repository has a package 'ap'"));
  CHECK_THAT(refusal({"right=2"}), Contains("version 2 of 'right'") && Contains("They have 1."));
  CHECK_THAT(refusal({"app"}), Contains("nothing provides missing >= 2"));
  CHECK_THAT(refusal({"left", "right"}), Contains("conflicts with right"));
  repository().components = {"contrib"};
  CHECK_THAT(refusal({"app"}), Contains("Its components are 'main'"));
}

TEST_CASE_METHOD(Debian, "an index may have any usual compression") {
  archive.compressor = GENERATE("gzip", "bzip2", "xz", "zstd");
  offer({{"app"}});
  CHECK(solve({"app"}) == Strings{"app=1"});
  CHECK(section.packages[0].download.sha256 == sha256_file(root / "pool/app_1_all.deb"));
  fs::remove(archive.suite_folder() / "Release");
  CHECK(solve({"app"}) == Strings{"app=1"});
}

TEST_CASE_METHOD(Debian,
                 "an index that would lead out of the mirror, or has only old checksums, is refused") {
  archive.add({{"app"}});
  const auto stanza = archive.stanzas[0];
  archive.stanzas = {replace_all(stanza, "pool/", "../")};
  archive.publish();
  CHECK_THAT(refusal({"app"}), Contains("../app_1_all.deb"));
  archive.stanzas = {stanza.substr(0, stanza.find("SHA256:"))};
  archive.publish();
  CHECK_THAT(refusal({"app"}), Contains("no SHA-256 for app 1") && Contains("package_files"));
}

TEST_CASE_METHOD(Debian, "a signed repository is refused if anything in it has changed") {
  archive.detached = GENERATE(false, true);
  offer_signed_by(SigningKey::current());
  CHECK(solve({"app"}) == Strings{"app=1"});
  const auto folder = archive.suite_folder();

  SECTION("its Release file") {
    edit_file(folder / (archive.detached ? "Release" : "InRelease"), "armhf\n", "armhF\n");
    CHECK_THAT(refusal({"app"}), Contains("bad signature"));
  }
  SECTION("its index") {
    write_file(folder / "main/binary-armhf/Packages.xz", archive.stanzas[0].substr(0, 50));
    CHECK_THAT(refusal({"app"}), Contains("Packages.xz") && Contains("wrong bytes"));
  }
  SECTION("its signer") {
    archive.key = &SigningKey::stranger();
    archive.publish();
    CHECK_THAT(refusal({"app"}),
               Contains("none of the spec's keys") && Contains(archive.key->fingerprint().substr(24)));
  }
  SECTION("its signature is gone") {
    archive.key = nullptr;
    archive.publish();
    CHECK_THAT(refusal({"app"}), Contains("not signed") && Contains("trusted: true"));
  }
  SECTION("it is another suite's") {
    fs::rename(folder, root / "dists/testing");
    repository().suite = "testing";
    CHECK_THAT(refusal({"app"}), Contains("that of 'stable', not of 'testing'"));
  }
}

TEST_CASE_METHOD(Debian, "only the text that a signature covers counts") {
  offer_signed_by(SigningKey::current());
  const auto folder = archive.suite_folder();
  const auto signed_text = read_file(folder / "InRelease");
  archive.key = nullptr;
  offer({{"added"}});

  write_file(folder / "Release.gpg", signed_text);
  CHECK_THAT(refusal({"added"}), Contains("no signature that gpgv can read"));
  write_file(folder / "InRelease", read_file(folder / "Release") + "\n" + signed_text);
  CHECK_THAT(refusal({"added"}), Contains("wrong bytes"));
}

TEST_CASE_METHOD(Debian, "an expired key, SHA-1 and an expired index count only for an archived repository") {
  archive.detached = true;
  const std::string age = GENERATE("has expired", "SHA-1", "expired on Sat, 01 Jan 2000");
  if (age == "SHA-1") archive.signature_hash = "SHA1";
  if (age.ends_with("2000")) archive.release_fields = {"Valid-Until: Sat, 01 Jan 2000 00:00:00 UTC"};
  offer_signed_by(age == "has expired" ? SigningKey::expired() : SigningKey::current());
  CHECK_THAT(refusal({"app"}), Contains(age) && Contains("archived: true"));
  repository().archived = true;
  CHECK(solve({"app"}) == Strings{"app=1"});
  edit_file(archive.suite_folder() / "Release", "armhf\n", "armhF\n");
  CHECK_THAT(refusal({"app"}), Contains("bad signature"));
}

TEST_CASE_METHOD(Debian, "of a fetched key file, only the key with the spec's fingerprint counts") {
  offer_signed_by(SigningKey::current());
  write_file(root / "keys.asc",
             read_file(SigningKey::stranger().armored()) + read_file(archive.key->armored()));
  repository().keyring.clear();
  repository().keys = {{.mirror = "test", .path = "keys.asc", .fingerprint = archive.key->fingerprint()}};
  CHECK(solve({"app"}) == Strings{"app=1"});
  archive.key = &SigningKey::stranger();
  archive.publish();
  CHECK_THAT(refusal({"app"}), Contains("none of the spec's keys"));
}

TEST_CASE_METHOD(Debian, "a pinned .deb wins over the index, which supplies what it needs") {
  offer({{.name = "app", .version = "2"}, {"lib"}});
  pin(make_deb({"app", {"Depends: lib"}}, root / "own"));
  CHECK(solve({"app"}) == Strings{"app=1", "lib=1"});
  pin(make_deb({.name = "foreign", .architecture = "amd64"}, root / "own"));
  CHECK_THAT(refusal({}), Contains("foreign_1_amd64.deb is not a package for armhf"));
}

TEST_CASE_METHOD(Debian, "pinned files alone need no network, and no two may be one package") {
  set.repositories.clear();
  pin(make_deb({"app", {"Depends: lib"}}, root.path()));
  CHECK(solve({}) == Strings{"app=1"});
  CHECK(server.requests().empty());
  pin(make_deb({.name = "app", .version = "2"}, root.path()));
  CHECK_THAT(refusal({}), Contains("app_1_all.deb and app_2_all.deb are both the package 'app'"));
}

TEST_CASE_METHOD(Debian, "cross packages stand in for a port that has no index") {
  archive.architecture = "all";
  offer({{"libc6-armhf-cross", {"Depends: base"}}, {"base"}});
  repository().cross = true;
  REQUIRE(solve({"libc6-armhf-cross"}) == Strings{"base=1", "libc6-armhf-cross=1"});
  CHECK(section.packages[0].architecture == "all");
  CHECK(section.packages[1].architecture == "armhf");

  pins.packages = section.packages;
  archive.stanzas.clear();
  offer({{.name = "libc6-armhf-cross", .version = "2"}});
  solve({"libc6-armhf-cross"});
  CHECK(section.packages == pins.packages);
}

TEST_CASE_METHOD(Debian, "a flat repository has its index beside its packages") {
  archive.add({{"app"}});
  write_file(root / "Packages", archive.stanzas[0]);
  repository().suite = "./";
  CHECK(solve({"app"}) == Strings{"app=1"});
}

TEST_CASE_METHOD(Debian, "a source is the upstream tarball of the newest Debian version that fits") {
  std::string index;
  for (const std::string version : {"2:6.3.0+dfsg-10", "2:6.3.0+dfsg-9", "2:6.3.01-1"}) {
    index += "Package: gmp\nVersion: " + version + "\nDirectory: pool\nChecksums-Sha256:\n";
    for (const std::string file :
         {"gmp.debian.tar.xz", "gmp.orig-doc.tar.xz", "gmp.orig.tar.xz", "gmp.orig.tar.xz.asc"}) {
      index += " " + sha256(version + file).hex() + " 100 " + file + "\n";
    }
    index += "\n";
  }
  write_file(archive.suite_folder() / "main/source/Sources", index);
  const auto find = [&](const std::string& version) {
    const spec::Source source{.repository = repository(), .package = "gmp", .package_version = version};
    resolve(
        [&](packages::Context& context) { return packages::resolve_section("gmp", source, {}, context); });
  };
  find("6.3.0");
  CHECK(section.packages.at(0).download.path == "pool/gmp.orig.tar.xz");
  CHECK(section.packages.at(0).download.sha256 == sha256("2:6.3.0+dfsg-10gmp.orig.tar.xz"));
  CHECK_THAT(failure_of([&] { find("6.3"); }),
             Contains("no source package gmp 6.3") && Contains("2:6.3.01-1"));
}

}  // namespace
}  // namespace rootsmith::test
