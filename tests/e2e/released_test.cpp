#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

// This fixture unpacks the files that an earlier rootsmith release wrote, as archived by
// tests/released/record.
struct Released : Workspace {
  explicit Released(const std::string& name) {
    sh(R"(tar xf "$ROOTSMITH_DATA/tests/released/$1.tar.zst")", {name});
  }

  void check_reproduces(const std::string& name, std::size_t outputs) const {
    const auto report =
        Json::parse(must({"reproduce", "old/" + name + ".manifest.json", "--use-cache", "--json"}).out);
    // An earlier run may have left the steps in the store.
    for (const auto& output : report["outputs"])
      CHECK((output["result"] == "identical" || output["result"] == "cached"));
    CHECK(report["outputs"].size() == outputs);
  }

  // Checks that the new document still has each field of the old one, with the same type.
  static void check_keeps_fields(const Json& old, const Json& now, const std::string& path) {
    INFO(path);
    CHECK(now.type() == old.type());
    if (old.is_array() && !old.empty()) check_keeps_fields(old[0], now.at(0), path + "[0]");
    if (!old.is_object() || path == ".files") return;
    for (const auto& [key, value] : old.items())
      check_keeps_fields(value, now.value(key, Json()), path + "." + key);
  }
};

struct FirstRelease : Released {
  FirstRelease() : Released("0.1.0") {}
};

struct SecondRelease : Released {
  SecondRelease() : Released("10f665f") {}
};

TEST_CASE_METHOD(SecondRelease, "manifests of version 2 reproduce") {
  check_reproduces("small", 2);
  check_reproduces("own", 3);
  check_reproduces("x86_64-linux-gnu.2.17", 1);
}

TEST_CASE_METHOD(SecondRelease, "manifests of version 2 for images, and for compilers from source, reproduce",
                 "[.full]") {
  check_reproduces("hello", 6);
  check_reproduces("armv7-linux-gnueabihf.2.13", 1);
  for (const auto* name : {"centos7-aarch64-prebuilt", "centos7-aarch64-llvm", "centos7-aarch64"})
    check_reproduces(name, 4);
}

TEST_CASE_METHOD(SecondRelease,
                 "its locks are still current, and its recipes, targets and systems still build") {
  must({"lock", "--check", "small.yaml", "native.yaml", "x86_64-linux-gnu.2.17",
        "armv7-linux-gnueabihf.2.13"});
  CHECK(sh("cp x86_64-linux-gnu.2.17.lock before; rootsmith lock x86_64-linux-gnu.2.17; cmp before "
           "x86_64-linux-gnu.2.17.lock")
            .find("qemu") == std::string::npos);
  must({"build", "own/own.yaml", "--locked", "--only", "release"});
  check_keeps_fields(Json::parse(read_file(folder / "old/own.manifest.json"))["toolchain"],
                     manifest("own")["toolchain"], "");
  CHECK(sh("tar tf out/own-release.tar.zst | grep -o 'lib/lib.*'") ==
        "lib/libanswer.so\nlib/libstdc++-rootsmith.so.15\n");
}

TEST_CASE_METHOD(SecondRelease, "its store serves a build as it is") {
  CHECK(sh(R"(export ROOTSMITH_CACHE=store
    rootsmith cache verify
    rootsmith build tiny.yaml --locked --offline >&2
    rootsmith reproduce old/tiny.manifest.json --only rootfs,image --offline)") ==
        "the store is intact\nidentical  tiny-rootfs.tar.zst\nidentical  tiny-image.tar\n");
}

TEST_CASE_METHOD(FirstRelease, "manifests of version 1 reproduce") {
  check_reproduces("small", 2);
  check_reproduces("centos7-aarch64-prebuilt", 4);
  check_reproduces("hello", 6);
}

TEST_CASE_METHOD(FirstRelease, "manifests of version 1 for compilers and runtimes from source reproduce",
                 "[.full]") {
  check_reproduces("centos7-aarch64-llvm", 4);
  check_reproduces("centos7-aarch64", 4);
}

TEST_CASE_METHOD(FirstRelease, "a manifest of version 1 is vendored, and reproduced with no network") {
  CHECK(sh(R"(rootsmith vendor old/small.manifest.json inputs >&2
    unshare -rn rootsmith reproduce old/small.manifest.json --vendor inputs --cache empty)") ==
        "identical  small-rootfs.tar.zst\nidentical  small-image.tar\n");
}

TEST_CASE_METHOD(FirstRelease,
                 "its specs and locks are still current, and a new manifest keeps the old fields") {
  must({"lock", "small.yaml", "--check"});
  must({"build", "hello/hello.yaml", "--locked"});
  check_keeps_fields(Json::parse(read_file(folder / "old/hello.manifest.json")), manifest("hello"), "");
}

TEST_CASE_METHOD(FirstRelease, "its store opens whole, and serves a build") {
  CHECK(sh(R"(export ROOTSMITH_CACHE=store
    rootsmith cache verify
    rootsmith build tiny.yaml --locked --offline >&2
    rootsmith cache gc >&2; rootsmith cache verify
    rootsmith reproduce old/tiny.manifest.json --use-cache --offline -o then)") ==
        "the store is intact\nthe store is intact\nidentical  tiny-rootfs.tar.zst\nidentical  "
        "tiny-image.tar\n");
  // A new build has the old files, and dpkg's database beside them.
  CHECK(
      sh(R"({ rootsmith diff {then,out}/tiny-rootfs.tar.zst --json || true; } | jq -c '[.findings[].kind] | unique')") ==
      "[\"added\",\"package\"]\n");
}

}  // namespace
}  // namespace rootsmith::test
