#include "net/challenge.hpp"

#include <catch2/catch.hpp>

namespace rootsmith::net {
namespace {

TEST_CASE("a challenge's parameter is found in every form that HTTP allows, and never inside a value") {
  const std::string challenge = GENERATE(
      R"(Bearer realm="https://a/t")", R"(Bearer service="x,realm=y",realm="https://a/t")",
      R"(Bearer error="no realm=here", realm="https://a/t")", R"(Bearer a="\",realm=y",realm="https://a/\t")",
      R"(bearer Realm = "https://a/t")", "Bearer subrealm=y,realm=https://a/t, scope=s",
      R"(Basic realm="other", Bearer realm="https://a/t")", R"(Negotiate, Bearer realm="https://a/t)");
  CHECK(challenge_parameter(challenge, "realm") == "https://a/t");
  CHECK(challenge_parameter(challenge, "absent").empty());
}

}  // namespace
}  // namespace rootsmith::net
