#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

// The script fails on any difference that is not explained. Returns how many compilers agreed with Debian's
// on 90 to 199 twins.
std::string run_twins(const Workspace& workspace, const Strings& toolchains) {
  return workspace.sh(R"(ROOTSMITH=rootsmith "$ROOTSMITH_DATA/scripts/twins" "$@" | tee -a /dev/stderr |
    grep -cE ': (9[0-9]|1[0-9]{2}) agree, .* 0 differ$')",
                      toolchains);
}

TEST_CASE_METHOD(Workspace, "the twins agree with Debian's compilers", "[.full]") {
  CHECK(run_twins(*this, {"centos7-aarch64-prebuilt", "armv7-linux-gnueabihf.2.13"}) == "2\n");
}

TEST_CASE_METHOD(Workspace, "the twins agree with each provider, port and libc", "[.full]") {
  write_spec("prebuilt", "extends: x86_64-linux-gnu.2.17\ngcc: {languages: [c, c++, fortran, lto]}");
  Strings toolchains{"prebuilt.yaml", "centos7-x86_64", "centos7-aarch64", "glibc2.13-armv7",
                     "x86_64-linux-musl:gcc-14.2"};
  for (const std::string name : {"x86_64-linux-gnu.2.17", "aarch64-linux-gnu.2.17", "x86_64-linux-musl"}) {
    write_spec(name, "extends: " + name + ":clang\nllvm: {with: [profile, ubsan, openmp]}");
    toolchains.push_back(name + ".yaml");
  }
  CHECK(run_twins(*this, toolchains) == "8\n");
}

TEST_CASE_METHOD(Workspace, "the twins agree on ARMv6, soft-float ARM and big-endian POWER", "[.full]") {
  CHECK(run_twins(*this, {"armv6-linux-gnueabihf.2.13", "armv5-linux-gnueabi.2.36",
                          "ppc64-linux-gnu.2.17"}) == "3\n");
}

}  // namespace
}  // namespace rootsmith::test
