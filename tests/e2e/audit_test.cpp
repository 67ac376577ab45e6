#include <catch2/catch.hpp>

#include "base/json.hpp"
#include "support/programs.hpp"

namespace rootsmith::test {
namespace {

TEST_CASE("audit exits with 0, 1 or 2, and prints text or JSON") {
  const TempDir folder;
  shell("echo 'int main(int n, char** v) { return __builtin_popcount(n); }' | gcc -O2 -mpopcnt -xc - -o app",
        folder.path());
  const auto audit = [&](Strings options) {
    options.insert(options.begin(), "audit");
    options.emplace_back("app");
    return rootsmith(options, folder.path());
  };
  const auto failed = audit({"--target", "x86_64", "--glibc", "2.17"});
  CHECK(failed.status == 1);
  CHECK_THAT(failed.out, Catch::Contains("__libc_start_main") && Catch::Contains(" in main at "));
  CHECK(audit({"--target", "x86_64", "--cpu", "x86-64-v2", "--glibc", "2.36"}).status == 0);

  const auto report = Json::parse(audit({"--json", "--target", "x86_64", "--allow-function", "main"}).out);
  CHECK(report["version"] == 1);
  CHECK(report["passed"] == true);
  CHECK(report["files"][0]["libraries"] == Strings{"libc.so.6"});
  CHECK(report["files"][0]["notes"][0]["causes"][0]["instruction"] == "popcnt");

  CHECK(audit({}).status == 2);
  CHECK(audit({"--target", "x86_64", "--spec", "centos7-x86_64"}).status == 2);
  CHECK(audit({"--target", "x86_64", "--cpu", "pentium"}).status == 2);
}

TEST_CASE("audit --spec judges by CentOS 7's real libraries") {
  const TempDir folder;
  shell(R"(echo 'void malloc(void), invented(void); void f(void) { malloc(); NEW; }' >a.c
    echo 'void malloc(void) {} void invented(void) {}' >c.c; echo 'GLIBC_2.17 {*;};' >map
    compile() { clang --target=aarch64-linux-gnu -fno-builtin -fPIC -c "$@"; }
    link() { aarch64-linux-gnu-ld -shared "$@"; }
    compile c.c; link -soname libc.so.6 --version-script map c.o -o c.so
    compile -DNEW= a.c; link a.o c.so -o good.so; link -z max-page-size=4096 a.o c.so -o pages.so
    compile '-DNEW=invented()' a.c; link a.o c.so -o symbol.so)",
        folder.path());
  const auto result = rootsmith({"audit", "--cache", shared_store(), "--json", "--spec", "centos7-aarch64",
                                 "good.so", "pages.so", "symbol.so"},
                                folder.path());
  INFO(result.err);
  REQUIRE(result.status == 1);
  const auto files = Json::parse(result.out)["files"];
  CHECK(files[0]["findings"].empty());
  CHECK(files[1]["findings"][0]["rule"] == "page-size");
  CHECK(files[2]["findings"][0]["subject"] == "invented@GLIBC_2.17");
}

}  // namespace
}  // namespace rootsmith::test
