#include "target/table.hpp"

#include <catch2/catch.hpp>

#include "support/failures.hpp"
#include "support/programs.hpp"

namespace rootsmith::target {
namespace {

TEST_CASE("every usual name of a target gives the same triple") {
  const auto* name = GENERATE("arm64", "aarch64", "linux-aarch64", "aarch64-linux-gnu");
  CHECK(Table::shipped().parse(name).triple == "aarch64-unknown-linux-gnu");
}

TEST_CASE("a target that is not known is refused, with those that are") {
  const auto* name =
      GENERATE("mips", "aarch64-linux-uclibc", "armv7-linux-gnueabi", "", "aarch64-$(x)-linux-gnu");
  CHECK_THROWS_WITH(Table::shipped().parse(name), Catch::Contains("not a known target"));
}

TEST_CASE("QEMU's model is the nearest at or above the CPU level") {
  auto target = Table::shipped().parse("aarch64");
  CHECK(qemu_cpu(target) == "cortex-a53");
  target.cpu = "armv8.1-a";
  CHECK(qemu_cpu(target) == "cortex-a76");
  target.cpu = "armv8.3-a";
  CHECK(qemu_cpu(target) == "max");
  CHECK(qemu_cpu(Table::shipped().parse("armv6")) == "arm1176");
}

TEST_CASE("a name that two architectures share stands for the one with the alias") {
  CHECK(Table::shipped().find("armhf")->name == "armv7");
  CHECK(Table::shipped().find("arm-linux-gnueabi")->name == "armv5");
  CHECK(Table::shipped().find("aarch64-musl")->triple == "aarch64-unknown-linux-musl");
  CHECK(Table::shipped().find("armv6l-linux-gnueabihf")->name == "armv6");
}

TEST_CASE("a folder's architecture comes before the shipped one of its name, and a bad one names its line") {
  const TempDir folder;
  const auto shipped = read_file(shipped_path("targets/aarch64.yaml"));
  write_file(folder / "aarch64.yaml", replace_all(shipped, "65536", "4096"));
  CHECK(Table({folder.path()}).find("arm64")->page_size == 4096);
  write_file(folder / "aarch64.yaml", replace_all(shipped, "bits: 64", "bits: 63"));
  CHECK_THAT(test::failure_of([&] { Table({folder.path()}); }),
             Catch::Contains("aarch64.yaml:4: elf.bits cannot be '63'"));
}

TEST_CASE("Debian agrees on each multiarch folder") {
  for (const auto* row : Table::shipped().all()) {
    const auto debian = (row->libc.is_usual ? "" : row->libc.name + "-linux-") + row->debian;
    CHECK(trim(test::shell(R"(dpkg-architecture -a "$1" -q DEB_HOST_MULTIARCH)", {}, {debian})) ==
          row->multiarch);
  }
}

}  // namespace
}  // namespace rootsmith::target
