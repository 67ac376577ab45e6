#include "derive/stub.hpp"

#include <catch2/catch.hpp>

#include "support/failures.hpp"

namespace rootsmith::derive {
namespace {

TEST_CASE("a library that claims a huge variable is refused, and no room is made for it") {
  const Export variable{.name = "environ", .size = GENERATE(1ULL << 40, ~0ULL)};
  CHECK(test::failure_of([&] { write_stub({.soname = "libc.so.6", .bits = 64, .exports = {variable}}); }) ==
        "libc.so.6 is damaged: it exports over 16 MiB of variables");
}

}  // namespace
}  // namespace rootsmith::derive
