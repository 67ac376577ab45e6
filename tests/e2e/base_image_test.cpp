#include "base/digest.hpp"
#include "pipeline.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

struct WithBase : Pipeline {
  Json stored(const std::string& type, const std::string& bytes) {
    return {{"mediaType", "application/vnd.docker." + type},
            {"digest", registry.put(bytes)},
            {"size", bytes.size()}};
  }

  // Adds an image in Docker's format, with layers made by GNU tar. Returns its entry for an image index.
  Json add_image(const Json& platform, const std::vector<Files>& layers) {
    auto config = platform;
    config["config"] = {{"Env", {"PATH=/base/bin:/bin", "KEPT=a=b"}},
                        {"Cmd", {"base"}},
                        {"Labels", {{"base", "yes"}}},
                        {"StopSignal", "SIGINT"}};
    config["rootfs"]["type"] = "layers";
    Json manifest{{"schemaVersion", 2}};
    for (const auto& files : layers) {
      const TempDir work;
      write_files(files, work / "files");
      shell("tar -C files --owner 0 --group 0 -cf layer . && gzip -k layer", work.path());
      config["rootfs"]["diff_ids"].push_back("sha256:" + sha256_file(work / "layer").hex());
      manifest["layers"].push_back(stored("image.rootfs.diff.tar.gzip", read_file(work / "layer.gz")));
    }
    manifest["config"] = stored("container.image.v1+json", config.dump());
    auto entry = stored("distribution.manifest.v2+json", manifest.dump());
    entry["platform"] = platform;
    return entry;
  }

  static Json platform(const std::string& architecture, const std::string& variant = "") {
    Json json{{"os", architecture == "unknown" ? "unknown" : "linux"}, {"architecture", architecture}};
    if (!variant.empty()) json["variant"] = variant;
    return json;
  }

  void tag(const std::vector<Json>& entries) {
    registry.put(Json{{"schemaVersion", 2}, {"manifests", entries}}.dump(), "latest");
  }
  std::string on_base(const std::string& more = "") const {
    return "image: {base: '" + registry.reference() + "'" + more + "}\n";
  }

  MemoryRegistry registry;
};

TEST_CASE_METHOD(WithBase, "a base index gives the platform's own image, and ARMv6 never gets ARMv7") {
  const auto chosen_for = [&](const std::string& architecture) {
    fs::remove(folder / "it.lock");
    write_spec("it", on_base() + "rootfs: {arch: " + architecture + "}");
    succeed({"build", "it.yaml", "--only", "rootfs"});
    return sh("tar -xOf out/it-rootfs.tar.zst which");
  };
  const auto v7 = add_image(platform("arm", "v7"), {{{"which", "v7"}}});
  tag({add_image(platform("unknown"), {{{"which", "attestation"}}}), v7,
       add_image(platform("arm64"), {{{"which", "arm64"}}})});
  CHECK(chosen_for("arm64") == "arm64");
  CHECK(chosen_for("armv7") == "v7");
  write_spec("it", on_base() + "rootfs: {arch: armv6}");
  CHECK_THAT(fail({"lock", "it.yaml"}),
             Contains("no image for linux/arm/v6, only for linux/arm/v7, linux/arm64/v8"));
  registry.put(*registry.get(v7["digest"]), "latest");
  CHECK_THAT(fail({"lock", "it.yaml"}), Contains("an image for linux/arm/v7, not for linux/arm/v6"));
  tag({v7, add_image(platform("arm", "v6"), {{{"which", "v6"}}}),
       add_image(platform("arm64", "v8"), {{{"which", "v8"}}})});
  CHECK(chosen_for("armv6") == "v6");
  CHECK(chosen_for("arm64") == "v8");
}

TEST_CASE_METHOD(WithBase, "what a base's whiteouts and the spec's commands delete stays deleted") {
  const auto base = add_image(
      platform("amd64"),
      {{{"a/gone", "x"}, {"a/kept", "x"}, {"b/hidden/deep", "x"}, {"c/unwanted", "x"}, {"d", "-> a"}},
       {{"a/.wh.gone", ""},
        {"b/.wh..wh..opq", ""},
        {"b/-new", "x"},
        {"d/.wh..wh..opq", ""},
        {"d/own", "x"}}});
  tag({base});
  write_spec("it", on_base(", env: {OWN: x}, labels: {own: x}") + busybox_rootfs() +
                       "  commands: [busybox rm -r /c]");
  succeed({"build", "it.yaml"});
  const std::string files = "a/kept b/-new bin/busybox d/own \n";
  CHECK(sh(R"(list() { find "$1" -type f -printf '%P\n' | sort | tr '\n' ' '; echo; }
    skopeo copy -q oci-archive:out/it-image.tar oci:layout:it
    umoci raw unpack --rootless --image layout:it unpacked; list unpacked
    mkdir flat; tar -C flat -xf out/it-rootfs.tar.zst; list flat
    rootsmith run it.yaml -- sh -c 'echo $KEPT $PATH')") == files + files + "a=b /base/bin:/bin\n");

  const auto config = Json::parse(sh("skopeo inspect --config --raw oci:layout:it"))["config"];
  CHECK(config == Json::parse(R"({"Env": ["KEPT=a=b", "OWN=x", "PATH=/base/bin:/bin"], "Cmd": ["base"],
                                  "Labels": {"base": "yes", "own": "x"}, "StopSignal": "SIGINT"})"));
  CHECK(Json::parse(sh("skopeo inspect --raw oci:layout:it"))["layers"][0]["digest"] ==
        Json::parse(*registry.get(base["digest"]))["layers"][0]["digest"]);
}

TEST_CASE_METHOD(WithBase,
                 "the lock holds a base to its digest, and a vendored folder outlives its registry") {
  const auto first = add_image(platform("amd64"), {{{"which", "first"}}});
  const auto second = add_image(platform("amd64"), {{{"which", "second"}}});
  tag({first});
  write_spec("it", on_base());
  succeed({"lock", "it.yaml"});
  tag({second});
  CHECK(succeed({"lock", "it.yaml"}).empty());
  succeed({"build", "it.yaml"});
  CHECK(sh("tar -xOf out/it-rootfs.tar.zst which") == "first");
  succeed({"vendor", "it.yaml", "inputs"});
  CHECK(sh("unshare -rn rootsmith reproduce out/it.manifest.json --vendor inputs --cache empty") ==
        "identical  it-rootfs.tar.zst\nidentical  it-image.tar\n");
  CHECK(succeed({"lock", "it.yaml", "--update", "base"}) == "- base:\n  - `image` " +
                                                                first["digest"].get<std::string>() + " -> " +
                                                                second["digest"].get<std::string>() + "\n");

  write_spec("it", "extends: ci\n" + on_base());
  CHECK_THAT(fail({"lock", "it.yaml"}), Contains("has no dpkg") && Contains("configure: false"));
}

}  // namespace
}  // namespace rootsmith::test
