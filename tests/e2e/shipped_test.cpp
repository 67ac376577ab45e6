#include <catch2/catch.hpp>

#include "workspace.hpp"

// Builds all that rootsmith offers by name. A build writes no toolchain that fails its trial or its audit.
namespace rootsmith::test {
namespace {

Strings lines_of(const std::string& script) { return split(Workspace().sh(script), '\n'); }

TEST_CASE_METHOD(Workspace, "every shipped spec that has a lock builds from it", "[.full]") {
  // rootsmith's own spec is built by the cases that install it.
  const auto name = GENERATE(from_range(
      lines_of(R"(basename -s .lock "$ROOTSMITH_DATA"/{specs,images}/*.lock | grep -v ^rootsmith)")));
  CAPTURE(name);
  must({"build", name, "--locked"});
  CHECK(sh("cd out; sha256sum --check --quiet ./*.sha256").empty());
  proves("built", name);
  if (manifest(name).contains("toolchain")) prove_toolchain(name);
}

// lld cannot link for ppc64.
Strings port_names(bool for_clang) {
  auto names =
      lines_of(R"(rootsmith list --targets --json | jq -rf "$ROOTSMITH_DATA/tests/e2e/port-names.jq")");
  std::erase_if(names, [&](const auto& name) { return name.starts_with("ppc64-") == for_clang; });
  return names;
}

TEST_CASE_METHOD(Workspace,
                 "every port has its usual compiler and Clang, for its oldest glibc, 2.28 and musl",
                 "[.full]") {
  const auto name = GENERATE(from_range(port_names(true)));
  for (const auto& choice : {name, name + ":clang"}) {
    sh("rm -f ./*.lock; rootsmith build $1 --only toolchain >&2", {choice});
    prove_toolchain(name);
  }
}

TEST_CASE_METHOD(Workspace, "big-endian POWER has GCC instead", "[.full]") {
  const auto name = GENERATE(from_range(port_names(false)));
  must({"build", name, "--only", "toolchain"});
  prove_toolchain(name);
}

}  // namespace
}  // namespace rootsmith::test
