#include <fmt/format.h>

#include "spec/shipped.hpp"
#include "spec_folder.hpp"

namespace rootsmith::spec {
namespace {

TEST_CASE_METHOD(SpecFolder, "maps merge, lists replace or append, and null removes") {
  write("base.yaml", "image: {env: {A: a, B: b, C: c}, cmd: [x], entrypoint: [y], user: me}\n");
  const auto spec = read(named + R"(extends: base.yaml
image: {env: {B: new, C: null, D: "null"}, cmd: [z], entrypoint+: [w], user: ~, labels: {c++: x}}
)");
  CHECK(spec.document["image"] == Json::parse(R"({"env": {"A": "a", "B": "new", "D": "null"}, "cmd": ["z"],
                                                  "entrypoint": ["y", "w"], "labels": {"c++": "x"}})"));
  CHECK_FALSE(spec.document.contains("extends"));
  CHECK(read(named + "image: {cmd+: [b], cmd: [a]}\n").image->cmd == Strings{"a", "b"});
  CHECK_FALSE(read(on_centos + "gcc: null\n").has_compiler());
  check_refused(on_centos + "gcc: {version+: 1}\n", 4, "cannot append to gcc.version");
}

TEST_CASE_METHOD(SpecFolder, "a file that is reached twice is applied once, and later files win") {
  write("base.yaml", "image: {cmd+: [base], user: base}\n");
  write("left.yaml", "extends: base.yaml\nimage: {cmd+: [left], user: left, workdir: /left}\n");
  write("right.yaml", "extends: base.yaml\nimage: {cmd+: [right], workdir: /right}\n");
  const auto spec = read(named + "extends: [left.yaml, right.yaml]\n");
  CHECK(spec.image->cmd == Strings{"base", "left", "right"});
  CHECK(spec.image->user == "left");
  CHECK(spec.image->workdir == "/right");
  CHECK(spec.inherited_locks ==
        std::vector{folder / "right.lock", folder / "left.lock", folder / "base.lock",
                    shipped_file("centos7-aarch64.lock"), shipped_file("centos7-aarch64-llvm.lock"),
                    shipped_file("../images/build-root.lock"), shipped_file("common/targets.lock")});
}

TEST_CASE_METHOD(SpecFolder, "a GCC that cannot be trained is refused a profile") {
  check_refused(named + "extends: centos7-aarch64-prebuilt\ngcc: {optimize: profile}\n", 4,
                "prebuilt GCC cannot");
  check_refused(named + "extends: centos7-aarch64-native\ngcc: {optimize: profile}\n", 4,
                "cannot be trained");
  check_refused(on_centos + "gcc: {optimize: profile, languages: [c]}\n", 4, "trained on C++");
}

TEST_CASE_METHOD(SpecFolder, "a GCC with no shared unwinder is refused before it is built") {
  for (const std::string flag : {"--disable-shared", "--enable-shared=no"})
    check_refused(on_centos + "gcc: {configure+: [" + flag + "]}\n", 4, "no libgcc_s");
}

TEST_CASE_METHOD(SpecFolder, "a cycle or an endless chain is refused") {
  check_refused(named + "extends: t.yaml\n", 3, "cycle: t.yaml -> t.yaml");
  write("a.yaml", "\nextends: ./t.yaml\n");
  CHECK_THAT(refusal(named + "extends: a.yaml\n"),
             Catch::StartsWith("a.yaml:2: extends makes a cycle: t.yaml -> a.yaml -> t.yaml"));
  for (int i = 0; i < 70; ++i) write(fmt::format("{}.yaml", i), fmt::format("extends: {}.yaml\n", i + 1));
  CHECK_THAT(refusal(named + "extends: 0.yaml\n"), Catch::Contains("over 64 files"));
}

TEST_CASE_METHOD(SpecFolder, "an error names the file that wrote the value") {
  write("parts/cpu.yaml", "target:\n  cpu: armv7-a\n");
  CHECK_THAT(refusal(named + "extends: [centos7-aarch64, parts/cpu.yaml]\n"),
             Catch::StartsWith("parts/cpu.yaml:2: "));
  check_refused(named + "extends: centos7-arch64\n", 3, "Did you mean 'centos7-aarch64'?");
  check_refused(named + "extends: parts/cpu\n", 3, "Did you mean 'parts/cpu.yaml'?");
  check_refused(named + "extends: parts\n", 3, "neither a file nor a shipped spec");
}

TEST_CASE_METHOD(SpecFolder, "paths are relative to the file that gives them, or to the shipped specs") {
  write("parts/fix.patch", "");
  write("parts/fix.yaml", "gcc: {patches: [fix.patch]}\n");
  const auto spec =
      read(named + "extends: [debian12-armv7, common/gcc-14.yaml, ../images/ci.yaml, parts/fix.yaml]\n");
  const auto& patches = spec.sources.at("gcc").patches;
  CHECK(patches.front() == shipped_file("../patches/gcc/14.2.0/no-manual.patch"));
  CHECK(patches.back() == folder / "parts/fix.patch");
  CHECK(spec.package_sets.at("rootfs").repositories.at(0).keyring ==
        shipped_file("common/keys/debian-12.gpg"));
  CHECK(spec.document["gcc"]["patches"] == Json::array({"parts/fix.patch"}));
  CHECK(spec.document["rootfs"]["repositories"][0]["keyring"] == "common/keys/debian-12.gpg");
  check_refused(on_centos + "gcc: {patches: [fix.patch]}\n", 4, "'fix.patch' does not exist");
  check_refused(on_centos + "gcc: {patches: [parts]}\n", 4, "'parts' is not a file");
}

TEST_CASE_METHOD(SpecFolder, "the name is never inherited") {
  const auto part = read("extends: centos7-aarch64\n");
  CHECK(part.name.empty());
  CHECK(part.description.empty());
  CHECK(part.document["gcc"]["version"] == "14.2.0");
  CHECK_THROWS_WITH(load_named(folder / "t.yaml"),
                    Catch::Contains("t.yaml:1: the spec lacks the key 'name'"));
  check_refused("gcc: {vers: 1}\n", 1, "unknown key");
}

TEST_CASE_METHOD(SpecFolder, "another origin takes the place of the inherited one") {
  write("root/usr/include/stdio.h", "");
  const auto spec = read(on_centos + "sysroot: {path: root}\n");
  CHECK(spec.sysroot->folder == folder / "root");
  CHECK(spec.sysroot->subdirectory.empty());
  CHECK_FALSE(spec.sysroot->exclude.empty());
  CHECK_FALSE(spec.package_sets.contains("sysroot"));

  write("own.yaml",
        "gcc: {version: 15.1.0, source: {url: 'file:///gcc.tar', sha256: " + sha256("gcc").hex() + "}}\n");
  const auto back = read(named + "extends: [centos7-aarch64, own.yaml]\ngcc: {version: 12.2.0}\n");
  CHECK(back.sources.at("gcc").package == "gcc-12");
}

}  // namespace
}  // namespace rootsmith::spec
