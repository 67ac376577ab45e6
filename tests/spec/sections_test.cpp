#include "spec_folder.hpp"

namespace rootsmith::spec {
namespace {

std::string with_repository(const std::string& fields) {
  return named + "rootfs:\n  packages: [a]\n  repositories:\n    - {" + fields + "}\n";
}

TEST_CASE_METHOD(SpecFolder, "the schema's version is required, and read before the other keys") {
  check_refused("name: t\n", 1, "lacks the key 'schema'");
  check_refused("future: 1\nschema: 2\n", 2, "only version 1");
}

TEST_CASE_METHOD(SpecFolder, "a section names what it lacks") {
  const auto targeted = named + "target: {triple: arm64}\n";
  check_refused(named + "target: {glibc: 2.17}\n", 3, "target lacks the key 'triple'");
  check_refused(named + "binutils: {version: 2.40}\n", 3, "binutils needs a 'target' section");
  check_refused(targeted + "gcc: {version: 14.2.0}\n", 4, "gcc needs a 'sysroot' section");
  check_refused(targeted + "gcc: {version: 14.2.0}\nsysroot: {path: .}\n", 4,
                "gcc needs a 'binutils' section");
  check_refused(targeted + "sysroot: {}\n", 4, "exactly one origin");
  check_refused(targeted + "sysroot: {packages: [a]}\n", 4, "no 'repositories'");
  check_refused(targeted + "sysroot: {path: t.yaml}\n", 4, "not a folder");
  check_refused(targeted + "sysroot: {tarball: {url: 'file:///a'}}\n", 4, "lacks the key 'sha256'");
  check_refused("schema: 1\nname: a\nextends: debian7-armhf\ngcc: {without: []}\n", 4, "no ifunc");
  check_refused(named + "rootfs: {}\n", 3, "would be empty");
}

TEST_CASE_METHOD(SpecFolder, "the CPU must be one of the architecture's") {
  CHECK(read(on_centos + "target: {cpu: armv8.2-a+fp16+nocrypto}\n").target->cpu ==
        "armv8.2-a+fp16+nocrypto");
  CHECK(read(named + "target: {triple: armv6}\n").target->fpu == "vfpv2");
  check_refused(on_centos + "target: {cpu: armv8.2a}\n", 4, "Did you mean 'armv8.2-a'?");
  check_refused(on_centos + "target: {cpu: armv8-a+cripto}\n", 4, "Did you mean 'crypto'?");
  check_refused(on_centos + "target: {cpu: armv8-a+}\n", 4, "not known for aarch64");
  check_refused(on_centos + "target: {fpu: neon}\n", 4, "not known for aarch64");
  check_refused(named + "target: {triple: armv6, fpu: neon}\n", 3, "not known for armv6");
  check_refused(named + "target: {triple: mips-linux-gnu}\n", 3, "not a known target");
  check_refused(on_centos + "target: {glibc: 2.9}\n", 4, "The first is 2.17");
}

TEST_CASE_METHOD(SpecFolder, "a level that a tool does not know names the version that does") {
  const auto newest = on_centos + "target: {cpu: armv8.9-a+crc}\n";
  CHECK(read(on_centos + "target: {cpu: armv8.8-a}\n").target->cpu == "armv8.8-a");
  check_refused(newest, 4, "binutils 2.40 does not know armv8.9-a\n  binutils 2.44 does");
  CHECK(read(newest + "binutils: {version: 2.44}\n").sources.at("binutils").repository->suite == "trixie");
  check_refused(newest + "binutils: {version: 2.44}\ngcc: {version: 12.2.0}\n", 4, "gcc 14.2.0 does");
}

TEST_CASE_METHOD(SpecFolder, "a runtime that needs a newer CPU names the level that it runs on") {
  const auto openmp = named + "extends: i686-linux-gnu.2.28\nllvm: {with: [openmp]}\n";
  check_refused(openmp, 4, "the openmp of llvm does not run on i686\n  Set target.cpu to pentium4");
  CHECK(read(openmp + "target: {cpu: pentium4}\n").target->cpu == "pentium4");
}

TEST_CASE_METHOD(SpecFolder, "the host is x86_64 or the target") {
  CHECK(read(on_centos).host.triple == "x86_64-unknown-linux-gnu");
  const auto native = read(on_centos + "host: arm64\n");
  CHECK(native.host.triple == native.target->triple);
  CHECK(native.rootfs->architecture->name == "aarch64");
  check_refused(on_centos + "host: s390x\n", 4, "must be x86_64-unknown-linux-gnu or the target");
  check_refused(on_centos + "rootfs: {arch: arm64}\n", 4, "would not start");
}

TEST_CASE_METHOD(SpecFolder, "a repository says where it is and who signs it") {
  check_refused(with_repository("mirror: debian"), 6, "lacks the key 'type'");
  check_refused(with_repository("type: deb, suite: s, trusted: true"), 6, "either 'mirror' or 'url'");
  check_refused(with_repository("type: deb, mirror: m, trusted: true"), 6, "lacks the key 'suite'");
  check_refused(with_repository("type: deb, mirror: m, suite: s"), 6, "exactly one of 'keyring'");
  check_refused(with_repository("type: rpm, mirror: m, suite: s, trusted: true"), 6, "takes no 'suite'");
  check_refused(with_repository("type: rpm, url: /srv/rpm, trusted: true"), 6, "file:///");
  check_refused(with_repository("type: rpm, mirror: m, path: ../x, trusted: true"), 6, "'..'");
  check_refused(with_repository("type: rpm, mirror: m, key: {mirror: m, path: k, fingerprint: ABCD1234}"), 6,
                "40 hex digits");
  check_refused(on_centos + "rootfs:\n  repositories+: [{type: conda, mirror: m}]\n", 5, "of one type");
  check_refused(on_centos + "rootfs: {packages: [a b]}\n", 4, "one package");
  check_refused(on_centos + "rootfs: {packages: [--force]}\n", 4, "one package");

  const auto spec =
      read(with_repository("type: deb, mirror: m, suite: s, archived: yes, key: {url: 'file:///k', "
                           "fingerprint: a1bd 8e9d 78f7 fe5c 3e65  d8af 8b48 ad62 4692 5553}"));
  const auto& repository = spec.package_sets.at("rootfs").repositories.at(0);
  CHECK(repository.components == Strings{"main"});
  CHECK(repository.archived);
  CHECK(repository.keys.at(0).fingerprint == "A1BD8E9D78F7FE5C3E65D8AF8B48AD6246925553");
  CHECK(repository.where.line == 6);
}

TEST_CASE_METHOD(SpecFolder, "a password stays out of the document and of errors") {
  const auto spec = read(with_repository("type: rpm, url: 'http://me:secret@127.0.0.1/a@b', trusted: true"));
  CHECK(spec.package_sets.at("rootfs").repositories.at(0).url == "http://me:secret@127.0.0.1/a@b");
  CHECK(spec.document["rootfs"]["repositories"][0]["url"] == "http://127.0.0.1/a@b");
  CHECK_THAT(refusal(with_repository("type: rpm, url: 'htp://me:secret@127.0.0.1'")),
             Catch::Contains("url must be") && !Catch::Contains("secret"));
}

TEST_CASE_METHOD(SpecFolder, "a rootfs takes files, users and commands") {
  write("motd", "hello");
  const auto rootfs = *read(named + R"(extends: ci
rootfs:
  files:
    - {path: /a, text: "", mode: 0640, uid: 5, gid: 6}
    - {path: b, from: motd, mode: 4755}
    - {path: c, link: /a}
  users: [{name: dev, uid: 1000}]
  commands: [true]
)")
                           .rootfs;
  CHECK(rootfs.files.at(0).text == "");
  CHECK(rootfs.files.at(0).mode == 0640U);
  CHECK(rootfs.files.at(0).gid == 6);
  CHECK(rootfs.files.at(1).from == folder / "motd");
  CHECK(rootfs.files.at(1).mode == 04755U);
  CHECK(rootfs.files.at(2).link == "/a");
  CHECK(rootfs.users.at(0).gid == 1000);
  CHECK(rootfs.users.at(0).home == "/home/dev");
  CHECK(rootfs.commands == Strings{"true"});

  check_refused(on_centos + "rootfs: {files: [{path: a, text: b, link: c}]}\n", 4, "exactly one of");
  check_refused(on_centos + "rootfs: {files: [{path: a/../../b, text: b}]}\n", 4, "'..'");
  check_refused(on_centos + "rootfs: {files: [{path: a, text: b, mode: 0999}]}\n", 4, "octal");
  check_refused(on_centos + "rootfs: {users: [{name: 'a:b', uid: 1}]}\n", 4, "a user's name");
  check_refused(on_centos + "rootfs: {users: [{name: a, uid: 4294967296}]}\n", 4, "whole number");
  check_refused(on_centos + "rootfs: {users: [{name: a, uid: 1}, {name: a, uid: 2}]}\n", 4, "given twice");
  check_refused(on_centos + "image: {env: {A=B: c}}\n", 4, "not a variable's name");
}

TEST_CASE_METHOD(SpecFolder, "only a Debian rootfs is configured by default") {
  const auto debian = with_repository("type: deb, mirror: m, suite: s, trusted: true");
  CHECK(read(debian).rootfs->configure);
  CHECK(read(debian).package_sets.at("rootfs").essential);
  CHECK_FALSE(read(debian + "  configure: false\n").package_sets.at("rootfs").essential);
  CHECK_FALSE(read(with_repository("type: rpm, mirror: m, trusted: true")).rootfs->configure);
}

}  // namespace
}  // namespace rootsmith::spec
