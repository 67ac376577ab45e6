#include <atomic>
#include <catch2/catch.hpp>

#include "support/server.hpp"
#include "workspace.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

// A spec with one library, whose source package comes from an archive on loopback.
struct WithSourcePackage : Workspace {
  WithSourcePackage() {
    trust_security_suite_by("trusted: true");
    write_recipe("");
    write("recipes/greet/build.sh",
          "$CC $CFLAGS -fPIC -c greet.c; mkdir -p $DESTDIR/usr/$LIBDIR; cp greet.c $DESTDIR/usr/$LIBDIR\n"
          "$AR rc $DESTDIR/usr/$LIBDIR/libgreet.a greet.o");
    write("recipes/greet/proof.c", "const char* greet(void); int main(void) { return !greet(); }");
    write_spec("it", "extends: centos7-aarch64-prebuilt\nrecipes: [recipes]\nlibraries: [greet]");
  }

  void trust_security_suite_by(const std::string& key) const {
    const auto suite = "{type: deb, url: '" + server.url() + "/archive', suite: test";
    write("recipes/debian-source/recipe.yaml",
          "schema: 1\nextends: debian-source\nsuites:\n  test:\n    main: " + suite +
              ", trusted: true}\n    security: " + suite + "-security, " + key + "}");
  }

  void write_recipe(const std::string& more) const {
    write("recipes/greet/recipe.yaml", R"(schema: 1
extends: library
cpe: [one:greet, other:greet]
versions: {1.0: {package: greet, suite: test, exclude: [tests]}}
library: {build: script, script: build.sh, links: [greet], proof: proof.c}
)" + more);
  }

  void publish(const Strings& arguments) const {
    sh(R"("$ROOTSMITH_DATA/tests/e2e/publish-source" "$@")", arguments);
  }

  std::string pinned() const {
    return sh(R"(jq -r '.sections["library-greet"].packages[0].version' it.lock)");
  }

  // If set, every request for the security suite gets this status.
  std::atomic<int> security_status = 0;
  Server server{[this](const Server::Request& request) {
    const bool fails = security_status != 0 && request.path.find("test-security") != std::string::npos;
    return fails ? Server::Reply{.status = security_status} : Server::file(request, folder.path());
  }};
};

TEST_CASE_METHOD(WithSourcePackage, "a library has Debian's patches, and its records say what they fix") {
  publish({"test", "1.0-1", "first:old:Start"});
  publish({"test-security", "1.0-1+deb1", "CVE-2026-0001.patch:one:Fix an overflow",
           "b:two:Fix CVE-2026-0002", "c:three:Revert the fix for CVE-2026-0003",
           "layout:debian:Move a file"});
  write_recipe("without_patches: {layout: It is for Debian's folders}");
  must({"build", "it.yaml", "--only", "sysroot"});
  CHECK_THAT(sh("tar xOf out/it-sysroot.tar.zst --wildcards '*/greet.c'"), Contains("\"three\""));
  CHECK(
      sh(R"sh(jq -r '.statements[] | "\(.vulnerability.name) \(.status)"' out/it.vex.json
    jq -r '.packages[] | select(.name == "greet") | .externalRefs[].referenceLocator' out/it.spdx.json
    jq -r '.sections["library-greet"].packages[].locked' it.lock
    cd out; sha256sum -c it.sha256 | grep vex)sh") ==
      "CVE-2026-0001 fixed\nCVE-2026-0002 fixed\npkg:deb/debian/greet@1.0-1%2Bdeb1?arch=source&distro=test\n"
      "cpe:2.3:a:one:greet:1.0:*:*:*:*:*:*:*\ncpe:2.3:a:other:greet:1.0:*:*:*:*:*:*:*\n"
      "2026-01-03\n2026-01-03\nit.vex.json: OK\n");

  write_recipe("without_patches: {b: The next one needs it}");
  CHECK_THAT(call({"build", "it.yaml", "--only", "sysroot"}).err,
             Contains("the patch c of greet 1.0-1+deb1 does not apply"));
}

TEST_CASE_METHOD(WithSourcePackage, "a library's pin follows its suites, and never moves back") {
  publish({"test", "1.0-1", "first:old:Start"});
  CHECK_THAT(must({"lock", "it.yaml"}).err, Contains("no mirror has 'test-security'"));

  publish({"test-security", "1.1-1", "first:new:Update"});
  const auto outdated = call({"lock", "it.yaml", "--outdated", "--update", "greet"});
  CHECK(outdated.status == 1);
  CHECK(outdated.out == "- library-greet:\n  - `greet` 1.0-1 -> 1.1-1 (security)\n");
  must({"lock", "it.yaml", "--update", "greet"});

  sh("rm -r archive/dists/test-security");
  CHECK_THAT(must({"lock", "it.yaml", "--update", "greet"}).err,
             Contains("only older versions of greet 1.1-1"));
  CHECK(pinned() == "1.1-1\n");

  publish({"test", "1.1-2", "first:new:Fix a typo"});
  CHECK_THAT(must({"lock", "it.yaml", "--update", "greet"}).out, Contains("1.1-1 -> 1.1-2\n"));
  publish({"test", "1.1-3", "first:new:Fix CVE-2026-0004"});
  CHECK_THAT(must({"lock", "it.yaml", "--update", "greet"}).out, Contains("1.1-2 -> 1.1-3 (security)"));
}

TEST_CASE_METHOD(WithSourcePackage,
                 "a security suite that fails gives an error, and no lock without its fixes") {
  publish({"test", "1.0-1", "first:old:Start"});
  publish({"test-security", "1.0-2", "first:new:Update"});
  for (const int status : {401, 403, 501}) {
    security_status = status;
    CHECK_THAT(call({"lock", "it.yaml"}).err, Contains("test-security") && Contains(std::to_string(status)));
    REQUIRE(!fs::exists(folder / "it.lock"));
  }
  security_status = 0;
  sh("mv archive/pool/test-security away");
  CHECK_THAT(call({"lock", "it.yaml"}).err, Contains("'test-security' lists greet_1.0"));
  REQUIRE(!fs::exists(folder / "it.lock"));
  sh("mv away archive/pool/test-security");
  must({"lock", "it.yaml"});
  CHECK(pinned() == "1.0-2\n");
}

TEST_CASE_METHOD(WithSourcePackage, "a source package that cannot be trusted stops the build") {
  publish({"test", "1.0-1", "first:old:Start"});
  publish({"test-security", "1.0-2", "first:damaged:Update"});
  trust_security_suite_by("keyring: common/keys/debian-13.gpg");
  CHECK_THAT(call({"lock", "it.yaml"}).err, Contains("test-security") && Contains("not signed"));
  CHECK(!fs::exists(folder / "it.lock"));

  trust_security_suite_by("trusted: true");
  sh("echo more >>archive/pool/test-security/greet_1.0-2.debian.tar.xz");
  CHECK_THAT(call({"build", "it.yaml", "--only", "sysroot"}).err,
             Contains("greet_1.0-2.debian.tar.xz") && Contains("wrong bytes"));
}

TEST_CASE_METHOD(WithSourcePackage, "a lock that lacks a recommended library builds without it") {
  publish({"test", "1.0-1", "first:old:Start"});
  must({"lock", "it.yaml"});
  sh(R"(sed -i 's/^library: {/&recommends: {zlib: [with-zlib]}, flags: [always], /' recipes/greet/recipe.yaml
    echo $'\necho "$@" >$DESTDIR/usr/flags' >>recipes/greet/build.sh)");
  const auto* flags =
      "rootsmith build it.yaml --only sysroot --locked >&2; tar xOf out/it-sysroot.tar.zst --wildcards "
      "'*usr/flags'";
  CHECK(sh(flags) == "always\n");
  CHECK_THAT(call({"lock", "it.yaml", "--outdated", "--update", "greet"}).out, Contains("library-zlib"));
  must({"lock", "it.yaml"});
  CHECK(sh(flags) == "always with-zlib\n");
}

TEST_CASE_METHOD(Workspace, "a lock from before the patches stays current, and is told what it lacks") {
  write_spec("it", "extends: centos7-aarch64-prebuilt\nlibraries: [zlib]");
  must({"lock", "it.yaml"});
  // This is the lock's section as rootsmith 0.1.0 writes it.
  write(
      "zlib.json",
      R"({"request": "6516c28d340448a5f8ed636033a5d349f98f3ec3a6c48249611cc0bcedcff687", "origins": [], "packages": [{"name": "library-zlib",
    "version": "1.3.1", "format": "source", "locked": "2026-12-30", "mirror": "debian",
    "path": "pool/main/z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz",
    "sha256": "60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb"}]})");
  sh(R"(jq --slurpfile old zlib.json '.sections["library-zlib"] = $old[0]' it.lock >old; mv old it.lock)");
  must({"build", "it.yaml", "--only", "sysroot", "--locked"});
  CHECK(sh(R"(jq -r '.packages[] | select(.name == "zlib").versionInfo' out/it.spdx.json)") == "1.3.1\n");
  CHECK(!fs::exists(folder / "out/it.vex.json"));
  CHECK_THAT(call({"lock", "it.yaml", "--outdated", "--update", "zlib"}).out,
             Contains("`zlib` 1.3.1 without Debian's patches -> "));
}

}  // namespace
}  // namespace rootsmith::test
