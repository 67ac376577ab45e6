#include <thread>

#include "pipeline.hpp"

namespace rootsmith::test {
namespace {

TEST_CASE_METHOD(Pipeline, "a build with nothing to do still sees a changed lock or recipe") {
  variables["ROOTSMITH_DATA"] = folder / "data";
  sh(R"(cp -rL "$1" data)", {fs::path(ROOTSMITH_PROGRAM).parent_path() / "../share/rootsmith"});
  // rootsmith does not trust the timestamps of data files changed in the second in which a build starts.
  std::this_thread::sleep_for(std::chrono::milliseconds(1100));
  const auto publish_version = [&](const std::string& version) {
    publish({{.name = "a", .files = {{"usr/share/base-passwd/passwd.master", version}}, .version = version}});
  };
  publish_version("1");
  write_spec("it", busybox_rootfs("a"));
  const auto stamp_after_build = [&] {
    return sh("rootsmith build it.yaml >&2; stat -c '%i %z' out/it.sha256");
  };
  const auto first = stamp_after_build();
  REQUIRE(stamp_after_build() == first);

  SECTION("the lock") {
    publish_version("2");
    sh("rm it.lock; rootsmith lock it.yaml; rootsmith build it.yaml");
    CHECK(sh("tar xOf out/it-rootfs.tar.zst etc/passwd") == "2\n");
  }
  SECTION("a shipped recipe") {
    sh("sed -i s,etc/passwd=,etc/others=, data/recipes/internal/rootfs/recipe.yaml; sleep 1.1");
    CHECK(sh("rootsmith build it.yaml >&2; tar xOf out/it-rootfs.tar.zst etc/others") == "1\n");
  }
}

}  // namespace
}  // namespace rootsmith::test
