#include "spec/target_name.hpp"
#include "spec/starter.hpp"
#include "spec_folder.hpp"
#include "support/failures.hpp"
#include "target/table.hpp"

namespace rootsmith::spec {
namespace {

TEST_CASE("a target's name picks a real sysroot where there is one, and the compiler that is ready soonest") {
  const auto [name, picked] = GENERATE(table<std::string, std::string>({
      {"aarch64-linux-gnu",
       "glibc 2.17 from conda-forge's copy of an Enterprise Linux, and prebuilt GCC 15.2.0"},
      {"arm64-unknown-linux-gnu.2.36:clang", "glibc 2.36 from Debian 12, and Clang 19.1.7"},
      {"aarch64-linux-gnu.2.33:gcc-14", "glibc 2.31 from Debian 11, and prebuilt GCC 14.3.0"},
      {"aarch64-linux-gnu.2.35:gcc-14.2",
       "glibc 2.35 derived from the 2.36 of Debian 12, and GCC 14.2.0 from source"},
      {"x86_64-linux-gnu.2.12",
       "glibc 2.12 from conda-forge's copy of an Enterprise Linux, and Clang 19.1.7"},
      {"arm-linux-gnueabihf.2.13:gcc",
       "glibc 2.13 derived from the 2.31 of Debian 11, and GCC 16.2.0 from source"},
      {"armv6-linux-gnueabihf",
       "glibc 2.17 derived from the 2.31 of Debian's patched source, and Clang 19.1.7"},
      {"ppc64-linux-gnu.2.36", "glibc 2.36 from Debian's patched source, and GCC 14.3.0 from source"},
      {"riscv64-linux-musl:gcc-12", "musl 1.2.5 from source, and GCC 12.5.0 from source"},
      {"loongarch64-linux-gnu",
       "glibc 2.36 derived from the 2.41 of Debian's patched source, and Clang 22.1.8"},
      {"riscv64-linux-musl", "musl 1.2.5 from source, and Clang 19.1.7"},
  }));
  const auto spec = load(name);
  CHECK(spec.description == picked);
  CHECK(spec.name == name.substr(0, name.find(':')));
  CHECK(spec.lock_file == fs::current_path() / (spec.name + ".lock"));
}

TEST_CASE("every port loads with every compiler that is listed for it") {
  for (const auto* port : target::Table::shipped().all()) {
    const auto name = port->short_triple();
    for (const auto& compiler : compilers_for(TargetName::parse(name).value().target))
      CHECK(load(name + ":" + compiler).target->triple == port->triple);
  }
}

TEST_CASE("a name that cannot work is refused, with what can") {
  const auto [name, remedy] = GENERATE(table<std::string, std::string>({
      {"aarch64-linux-gnu.2.12", "The oldest is aarch64-linux-gnu.2.17."},
      {"aarch64-linux-gnu.3", "The oldest is"},
      {"loongarch64-linux-gnu:gcc-12", "gcc-14.2.0, gcc-13.5.0."},
      {"x86_64-linux-musl.1.2", "Write x86_64-linux-musl."},
      {"armv7-linux-gnu", "armv7-linux-gnueabihf"},
  }));
  CHECK_THAT(test::failure_of([typed = name] { load(typed); }), Catch::Contains(remedy));
}

TEST_CASE_METHOD(SpecFolder, "a spec extends a target's name, and init writes one that names its compiler") {
  CHECK(read(named + "extends: s390x-linux-gnu.2.17\nsysroot: {exclude+: [opt]}\n").sysroot->derive_glibc);
  check_refused(named + "extends: s390x-linux-gnu.2.1\n", 3, "The oldest is");
  const auto file = write_starter({"mine", "aarch64-linux-gnu.2.28", "clang"}, folder);
  CHECK_THAT(read_file(file), Catch::Contains("\nextends: aarch64-linux-gnu.2.28:clang-19.1.7\n"));
  CHECK(load(file).compilers.at(0).version == "19.1.7");
}

TEST_CASE("the shipped locks name their compilers") {
  CHECK(locked_compiler(shipped_path("specs/centos7-aarch64-llvm.lock")) == "clang-19.1.7");
  CHECK(locked_compiler(shipped_path("specs/centos7-aarch64-prebuilt.lock")) == "gcc-15.2.0");
  CHECK(locked_compiler(shipped_path("specs/debian11-s390x.lock")) == "gcc-12.5.0");
  CHECK(locked_compiler(shipped_path("images/ci.lock")).empty());
}

TEST_CASE_METHOD(SpecFolder, "what could only fail in its trial is refused by check") {
  check_refused(named + "extends: x86_64-linux-gnu.2.17\ntarget: {glibc: 2.12}\n", 4, "provider: source");
  check_refused(named + "extends: x86_64-linux-musl\ntarget: {glibc: 2.17}\n", 4, "has no glibc");
  check_refused(on_centos + "sysroot: {musl: 1.2.5}\n", 4, "needs a target for musl");
  check_refused(named + "extends: loongarch64-linux-gnu:gcc\ngcc: {version: 12}\n", 4, "gcc 13.5.0 does");
  check_refused(named + "extends: x86_64-linux-musl\nsysroot: {path: .}\n", 4, "needs 'sysroot.musl'");
}

TEST_CASE("the shipped GCC 12 is the last of its series") {
  const auto spec = load("debian11-s390x");
  CHECK(spec.compilers.at(0).version == spec.recipes->at("gcc", {}).whole_version("12"));
}

}  // namespace
}  // namespace rootsmith::spec
