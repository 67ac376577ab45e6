#include <catch2/catch.hpp>

#include "workspace.hpp"

// These cases run other projects' programs and test suites. Each script fails on a result that is not
// explained.
namespace rootsmith::test {
namespace {

using Catch::Contains;

const Strings measured_toolchains{"centos7-aarch64", "aarch64-linux-gnu.2.17:clang", "glibc2.13-armv7",
                                  "armv7-linux-gnueabihf.2.13"};

// Runs scripts/NAME on the toolchains. Its results take hours, so they are kept beside the store, in a folder
// that is named after all that they depend on.
std::string run_kept(const Workspace& workspace, const std::string& name, const std::string& option,
                     const Strings& toolchains) {
  Strings arguments{name, option};
  append(arguments, toolchains);
  const auto table = workspace.sh(R"(name=$1 option=$2; shift 2
    for toolchain; do rootsmith build "$toolchain" --only toolchain >&2; done
    key=$({ cat out/*-toolchain.tar.zst; cd "$ROOTSMITH_DATA"
      find "scripts/$name" "tests/$name" recipes/libraries -type f | sort | xargs cat; } | sha256sum | cut -c-12)
    ROOTSMITH=$(type -P rootsmith) "$ROOTSMITH_DATA/scripts/$name" --keep "$ROOTSMITH_CACHE-$name/$key" $option "$@")",
                                  arguments);
  WARN(table);
  return table;
}

TEST_CASE_METHOD(Workspace, "real projects pass as many of their tests as they do natively", "[.full]") {
  CHECK_THAT(run_kept(*this, "corpus", "", measured_toolchains),
             Contains("| fmt | 18 | 18 | 18 | 18 | 18 |"));
}

TEST_CASE_METHOD(Workspace, "real projects become tested releases", "[.full]") {
  CHECK_THAT(sh(R"(ROOTSMITH=$(type -P rootsmith) "$ROOTSMITH_DATA/scripts/corpus-releases" rhel7/aarch64)"),
             Contains("\npcre2: ") && !Contains("failed"));
}

TEST_CASE_METHOD(Workspace, "the C++ libraries pass their own suites", "[.full]") {
  CHECK_THAT(run_kept(*this, "suites", "", {GENERATE(from_range(measured_toolchains))}),
             Contains("++ | 1050 | "));
}

TEST_CASE_METHOD(Workspace, "a glibc from source passes its own suite", "[.full]") {
  CHECK_THAT(run_kept(*this, "suites", "--libc", {"armv6-linux-gnueabihf.2.31"}), Contains("| glibc | "));
}

TEST_CASE_METHOD(Workspace, "the audit meets its goals on Debian's packages", "[.full]") {
  const auto tables = sh(
      R"(ROOTSMITH=$(type -P rootsmith) "$ROOTSMITH_DATA/scripts/audit-corpus" "$ROOTSMITH_CACHE-audit" counted)");
  WARN(tables);
  CHECK_THAT(tables, Contains("| s390x | "));
}

}  // namespace
}  // namespace rootsmith::test
