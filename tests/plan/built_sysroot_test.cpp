#include <catch2/catch.hpp>

#include "action/graph_json.hpp"
#include "support/shipped_builds.hpp"

namespace rootsmith::plan {
namespace {

TEST_CASE("sysroot.exclude holds for a libc that is built, unless it was meant for inherited packages") {
  const TempDir folder;
  const auto graph_text = [&](const std::string& body) {
    write_file(folder / "it.yaml", "schema: 1\nname: it\n" + body);
    const auto spec = spec::load(folder / "it.yaml");
    return to_json(plan_build(spec, test::stand_in_lock(spec), {}, {"sysroot"}).graph).dump();
  };
  CHECK_THAT(graph_text("extends: x86_64-linux-musl\nsysroot: {exclude: [usr/unwanted]}"),
             Catch::Contains("select sysroot files") && Catch::Contains("usr/unwanted"));
  CHECK_THAT(graph_text("extends: armv7-linux-gnueabihf.2.31\nsysroot: {glibc: 2.31}"),
             !Catch::Contains("select sysroot files"));
}

}  // namespace
}  // namespace rootsmith::plan
