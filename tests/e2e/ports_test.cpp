#include <catch2/catch.hpp>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

constexpr auto threads_and_exceptions = R"(
  #include <atomic>
  #include <cstdio>
  #include <future>
  #include <stdexcept>
  std::atomic<long long> unwound;
  struct Counted { ~Counted() { ++unwound; } };
  int main() {
    int point = 0, rest = 0;
    std::sscanf("1234", "%1d%3d", &point, &rest);
    auto thrower = [] { Counted counted; throw std::runtime_error("caught"); };
    std::future<void> threads[]{std::async(std::launch::async, thrower), std::async(std::launch::async, thrower)};
    for (auto& thread : threads) try { thread.get(); } catch (const std::exception& error) { std::puts(error.what()); }
    std::printf("%lld %d %.1f\n", unwound.load(), point, rest / 4.0);
  })";
constexpr auto its_output = "caught\ncaught\n2 1 58.5\n";

TEST_CASE_METHOD(Workspace, "a static program for ARMv5 or ARMv6 passes the audit, and runs", "[.full]") {
  const auto [name, cpu] = GENERATE(table<std::string, std::string>(
      {{"armv5-linux-gnueabi.2.36", "armv5te"}, {"armv6-linux-gnueabihf.2.31", "armv6kz"}}));
  CAPTURE(name);
  write("threads.cc", threads_and_exceptions);
  CHECK(with_toolchain(*this, installed_toolchain(name),
                       R"x(
    $CXX -static -pthread -Wl,--whole-archive -lpthread -Wl,--no-whole-archive threads.cc -o threads
    rootsmith audit threads --target $host_alias --cpu )x" +
                           cpu + R"x( >&2
    $host_alias-run ./threads)x") == its_output);
}

TEST_CASE_METHOD(Workspace, "threads and exceptions for ARMv6 run on a real glibc 2.13", "[.real-glibc]") {
  link_real_armv6_sysroot("real");
  write("threads.cc", threads_and_exceptions);
  CHECK(with_toolchain(*this, installed_toolchain("armv6-linux-gnueabihf.2.13"), R"x(
    $CXX -pthread threads.cc -o threads
    # That tree has no unwinder.
    mkdir unwinder && cp "$(find "$TOP" -name libgcc_s.so.1 | head -1)" unwinder
    "$TOP/libexec/qemu-arm" -cpu arm1176 real/lib/ld-linux-armhf.so.3 \
      --library-path real/lib/arm-linux-gnueabihf:unwinder ./threads)x") == its_output);
}

TEST_CASE_METHOD(Workspace, "a glibc from source has the same bytes from an empty store", "[.full]") {
  write_spec("pi", "target: {triple: armv6, cpu: armv6kz}\nsysroot: {glibc: 2.31}");
  must({"build", "pi.yaml"});
  CHECK_THAT(must({"reproduce", "out/pi.manifest.json"}).out, Catch::Contains("identical"));
  proves("built twice", "glibc from source");
}

}  // namespace
}  // namespace rootsmith::test
