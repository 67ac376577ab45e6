#include <fmt/format.h>

#include "base/digest.hpp"
#include "e2e/lock_project.hpp"

// Some shipped specs use archives that the usual mirrors lack. These cases run them on small archives with
// the same layout, changing only the signing keys.
namespace rootsmith::test {
namespace {

struct OldArchive : LockProject {
  OldArchive() {
    for (const auto* name : {"DEBIAN_ARCHIVE", "RASPBIAN_LEGACY", "CENTOS_VAULT"}) {
      variables[std::string("ROOTSMITH_MIRROR_") + name] = server.url();
    }
  }

  void copy_spec(const std::string& name, const std::string& real_fingerprint = "no fingerprint") const {
    const auto text = read_file(fs::path(ROOTSMITH_SOURCE_DIR) / "specs" / (name + ".yaml"));
    write_file(folder / (name + ".yaml"), replace_all(text, real_fingerprint, key.fingerprint()));
  }

  void publish_wheezy(const fs::path& root, const std::string& compressor,
                      const std::string& signature_hash) const {
    DebRepository archive{root, "wheezy", "armhf", &key, true, signature_hash, compressor};
    archive.add({{"libc6",
                  {"Depends: libgcc1"},
                  {{"lib/arm-linux-gnueabihf/libdl.so.2", "libdl"}},
                  "2.13-38",
                  "armhf"},
                 {"libgcc1", {"Depends: libc6 (>= 2.13-28)"}, {}, "1:4.7.2-5", "armhf"},
                 {"libc6-dev",
                  {"Depends: libc6 (= 2.13-38)"},
                  {{"usr/lib/arm-linux-gnueabihf/libdl.so", "-> /lib/arm-linux-gnueabihf/libdl.so.2"},
                   {"usr/share/doc/x", ""}},
                  "2.13-38",
                  "armhf"},
                 {"make", {"Depends: libc6"}},
                 {"dpkg", {"Essential: yes"}}});
    archive.publish();
  }

  void check_wheezy_sysroot(const std::string& name) const {
    succeed({"lock", name + ".yaml"});
    CHECK(pins(name) == Strings{"libc6=2.13-38", "libc6-dev=2.13-38", "libgcc1=1:4.7.2-5"});
    const auto sysroot = build_sysroot(name);
    CHECK(read_file(sysroot / "usr/lib/arm-linux-gnueabihf/libdl.so") == "libdl");
    CHECK_FALSE(fs::is_symlink(sysroot / "lib"));
    CHECK_FALSE(fs::exists(sysroot / "usr/share/doc"));
  }

  const SigningKey& key = SigningKey::expired();
};

TEST_CASE_METHOD(OldArchive, "the Debian 7 specs lock and build from an archive with an expired key") {
  publish_wheezy(mirror, "gzip", "SHA256");
  CHECK_THAT(fail({"lock", "debian7-armhf"}), Catch::Contains("none of the spec's keys"));
  write_file(folder / "common/keys/debian-7.gpg", read_file(key.keyring()));
  for (const auto* name : {"debian7-armhf", "debian7-armhf-native"}) {
    copy_spec(name);
    check_wheezy_sysroot(name);
  }
  CHECK(pins("debian7-armhf-native", "rootfs") ==
        Strings{"dpkg=1", "libc6=2.13-38", "libgcc1=1:4.7.2-5", "make=1"});
}

TEST_CASE_METHOD(OldArchive, "the Raspbian spec locks and builds from an archive that is signed with SHA-1") {
  publish_wheezy(mirror / "raspbian", "bzip2", "SHA1");
  fs::copy(key.armored(), mirror / "raspbian.public.key");
  CHECK_THAT(fail({"lock", "raspbian7-armv6"}), Catch::Contains("none of the spec's keys"));
  copy_spec("raspbian7-armv6", "A0DA38D0D76E8B5D638872819165938D90FDDD2E");
  check_wheezy_sysroot("raspbian7-armv6");
}

TEST_CASE_METHOD(OldArchive, "the CentOS spec locks and builds from a vault of RPMs") {
  const auto os = mirror / "altarch/7.9.2009/os/aarch64";
  const bool signs_index = GENERATE(false, true);
  for (const auto& rpm : std::vector<Rpm>{
           {"filesystem",
            {},
            {{"lib64", "-> usr/lib64"}, {"sbin", "-> usr/sbin"}, {"usr/lib64", "/"}, {"usr/sbin", "/"}}},
           {"glibc",
            {"Requires: filesystem"},
            {{"lib64/libdl.so.2", "libdl"}, {"sbin/ldconfig", ""}},
            "2.17",
            "aarch64",
            "w2.xzdio"},
           {"glibc-devel",
            {"Requires: /sbin/ldconfig"},
            {{"usr/lib64/libdl.so", "-> ../../lib64/libdl.so.2"}},
            "2.17"},
           {"glibc-static"},
           {"libgcc"}}) {
    const auto file = make_rpm(rpm, os / "Packages");
    if (!signs_index) sign_rpm(file, key, {"--rpmv3"});
  }
  publish_rpms(os, signs_index ? &key : nullptr);
  fs::copy(SigningKey::stranger().armored(), os / "RPM-GPG-KEY-CentOS-7-aarch64");
  fs::copy(key.armored(), os / "RPM-GPG-KEY-CentOS-7");

  const std::string name = "centos7-aarch64-rpm";
  CHECK_THAT(fail({"lock", name}), Catch::Contains("none of the spec's keys"));
  copy_spec(name, "6341AB2753D78A78A7C27BB124C6A8A7F4A80EB5");
  succeed({"lock", name + ".yaml"});
  CHECK(pins(name) ==
        Strings{"filesystem=1-1", "glibc=2.17-1", "glibc-devel=2.17-1", "glibc-static=1-1", "libgcc=1-1"});
  const auto sysroot = build_sysroot(name);
  CHECK(fs::read_symlink(sysroot / "lib64") == "usr/lib64");
  CHECK(read_file(sysroot / "usr/lib64/libdl.so") == "libdl");
}

TEST_CASE_METHOD(OldArchive, "when an archive cannot be reached, the error says which mirror to set") {
  const auto [name, mirror_name, variable] = GENERATE(table<std::string, std::string, std::string>({
      {"debian7-armhf", "debian-archive", "ROOTSMITH_MIRROR_DEBIAN_ARCHIVE"},
      {"debian7-armhf-native", "debian-archive", "ROOTSMITH_MIRROR_DEBIAN_ARCHIVE"},
      {"raspbian7-armv6", "raspbian-legacy", "ROOTSMITH_MIRROR_RASPBIAN_LEGACY"},
      {"centos7-aarch64-rpm", "centos-vault", "ROOTSMITH_MIRROR_CENTOS_VAULT"},
  }));
  for (const auto& address : {server.url(), std::string()}) {
    variables[variable] = address;
    if (address.empty()) variables.erase(variable);
    const auto error = fail({"build", name});
    CHECK_THAT(error, Catch::Contains("--mirror " + mirror_name + "=URL") && Catch::Contains(variable));
    if (name == "debian7-armhf") CHECK_THAT(error, Catch::Contains("the spec glibc2.13-armv7"));
  }
  CHECK_FALSE(fs::exists(folder / (name + ".lock")));
}

TEST_CASE_METHOD(LockProject, "pinned .deb and .rpm files build with no index") {
  const Files files{{"usr/lib/libx.so", "library"}};
  for (const auto& file : {make_deb({"libx", {"Depends: absent"}, files}, mirror),
                           make_rpm({"libx", {"Requires: absent"}, files}, mirror)}) {
    write_file(folder / "pinned.yaml",
               fmt::format("schema: 1\nname: pinned\ntarget: {{triple: aarch64}}\n"
                           "sysroot: {{package_files: [{{url: '{}/{}', sha256: {}}}]}}\n",
                           server.url(), file.filename().string(), sha256_file(file).hex()));
    succeed({"lock", "pinned.yaml"});
    CHECK(read_file(build_sysroot("pinned") / "usr/lib/libx.so") == "library");
  }
  CHECK(server.requests().size() == 2);
}

}  // namespace
}  // namespace rootsmith::test
