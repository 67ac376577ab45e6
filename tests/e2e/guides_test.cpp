#include <catch2/catch.hpp>

#include "registries.hpp"
#include "workspace.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

// In a folder with a CMake project. The guide to shipping has its case beside the catalogue's.
struct Newcomer : Workspace {
  Newcomer() {
    sh(R"(cp -r "$1"/examples .; cp examples/hello/src/* .; cp hello.cpp hello.cc)", {ROOTSMITH_SOURCE_DIR});
  }
};

TEST_CASE_METHOD(Newcomer, "the README's commands run as written", "[.full]") {
  const DockerRegistry registry;
  CHECK_THAT(sh(block_of("../README.md", "")), Contains("Hello"));
  CHECK_THAT(sh(replace_all(block_of("../README.md", "## From a spec"), "HOST", "http://" + registry.host())),
             Contains("rhel7/aarch64") && Contains("sha256:") &&
                 Contains("identical  centos7-aarch64-prebuilt-image.tar"));
  CHECK(fs::exists(folder / "mine.yaml"));
}

TEST_CASE_METHOD(Newcomer, "so do those for building an image", "[.full]") {
  write("release-image.yaml", block_of("images.md", "", "yaml"));
  CHECK_THAT(
      sh(R"(podman() { command podman --root "$PWD/root" --runroot "$PWD/run" --storage-driver vfs "$@"; })"
         "\n" +
         block_of("images.md", "")),
      Contains("Built target hello") && Contains("Loaded image"));
}

TEST_CASE_METHOD(Newcomer, "and those for reproducing a release", "[.full]") {
  sh(block_of("reproducing.md", "## Describe the build") + block_of("reproducing.md", "## Keep the inputs"));
  const auto shown = block_of("reproducing.md", "## Rebuild", "console");
  const auto end = shown.find('\n');
  CHECK(sh("cp out/hello.manifest.json .; " + shown.substr(2, end - 2)) == shown.substr(end + 1));
}

TEST_CASE_METHOD(Newcomer, "and those for a pipeline", "[.full]") {
  const DockerRegistry registry;
  sh(block_of("ci.md", "## The repository"));
  const auto stage = [&](const std::string& heading) {
    return sh("SPECS=$(echo specs/*.yaml) CACHE=$1 IMAGE=$2 COMMIT=abc; for SPEC in ${3:-$SPECS}; do\n" +
                  block_of("ci.md", heading) + "done",
              {registry.url("team/cache"), registry.url("team/image"), heading == "### Build" ? "" : "once"});
  };
  CHECK(Json::parse(stage("### Plan"))["jobs"].size() == 2);
  stage("### Build");
  CHECK(Json::parse(stage("### Plan"))["matrix"]["include"].empty());
  stage("### Publish");
  CHECK(sh("skopeo inspect --raw --tls-verify=false docker://$1/team/image:latest | jq -c "
           "'[.manifests[].platform.architecture]'",
           {registry.host()}) == "[\"amd64\",\"arm64\"]\n");
}

}  // namespace
}  // namespace rootsmith::test
