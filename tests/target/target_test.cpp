#include "target/target.hpp"

#include <catch2/catch.hpp>

#include "support/programs.hpp"

namespace rootsmith::target {
namespace {

TEST_CASE("every usual name of a target gives the same triple") {
  const auto* name = GENERATE("arm64", "aarch64", "linux-aarch64", "aarch64-linux-gnu");
  CHECK(parse_target(name).triple == "aarch64-unknown-linux-gnu");
}

TEST_CASE("a target that is not known is refused, with those that are") {
  const auto* name =
      GENERATE("mips", "aarch64-linux-musl", "arm-linux-gnueabi", "", "aarch64-$(x)-linux-gnu");
  CHECK_THROWS_WITH(parse_target(name), Catch::Contains("not a known target"));
}

TEST_CASE("QEMU's model is the nearest at or above the CPU level") {
  auto target = parse_target("aarch64");
  CHECK(qemu_cpu(target) == "cortex-a53");
  target.cpu = "armv8.1-a";
  CHECK(qemu_cpu(target) == "cortex-a76");
  target.cpu = "armv8.3-a";
  CHECK(qemu_cpu(target) == "max");
  CHECK(qemu_cpu(parse_target("armv6")) == "arm1176");
}

TEST_CASE("Debian agrees on each multiarch folder") {
  for (const auto& row : architectures()) {
    CHECK(trim(test::shell(R"(dpkg-architecture -a "$1" -q DEB_HOST_MULTIARCH)", {},
                           {std::string(row.debian)})) == row.multiarch);
  }
}

}  // namespace
}  // namespace rootsmith::target
