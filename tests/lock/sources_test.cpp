#include "lock/sources.hpp"

#include <catch2/catch.hpp>

namespace rootsmith::lock {
namespace {

TEST_CASE("an upstream version has nothing of Debian's") {
  CHECK(upstream_version("1:19.1.7-3~deb12u1") == "19.1.7");
  CHECK(upstream_version("1:1.3.dfsg+really1.3.1-1+deb13u1") == "1.3.1");
  CHECK(upstream_version("2.12.7+dfsg+really2.9.14-2.1+deb13u3") == "2.9.14");
  CHECK(upstream_version("1:1.2.13.dfsg-1") == "1.2.13");
  CHECK(upstream_version("6.5+20250216-2") == "6.5");
  CHECK(upstream_version("2.75") == "2.75");
}

}  // namespace
}  // namespace rootsmith::lock
