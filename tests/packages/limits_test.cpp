#include <catch2/catch.hpp>

#include "packages/resolving.hpp"
#include "support/programs.hpp"

namespace rootsmith::packages {
namespace {

TEST_CASE("an index that expands past the limit is refused") {
  const auto bomb = test::shell("head -c 1025M /dev/zero | zstd -1");
  CHECK_THROWS_WITH(decompress(bomb, "Packages.zst"), "Packages.zst: the index expands to more than 1 GiB");
}

}  // namespace
}  // namespace rootsmith::packages
