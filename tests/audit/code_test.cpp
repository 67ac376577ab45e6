#include <fmt/format.h>

#include <random>

#include "audit/workshop.hpp"

namespace rootsmith::test {
namespace {

// This code has a switch, constants that look like NEON instructions, and a function that only a table refers
// to.
constexpr auto tables_among_code = R"(
volatile unsigned sink;
volatile double real;
__attribute__((noreturn)) void fail(void);
static void rare(int x) { switch (x) {
  case 0: sink = 0xf2200150; break;  case 1: sink = 0xf4210a0f; fail();
  case 2: real = 1.2345e-7; break;   case 3: sink = 0x0150ef20; break;
  case 4: sink = 0xe710f211; break;  case 5: __asm__ volatile(EXTRA); sink = 7; break; } }
void (*const table[])(int) = {rare};
)";

TEST_CASE("in stripped ARM code, constants are not instructions and no instruction is missed") {
  const Workshop shop;
  const std::string mode = GENERATE("-marm", "-mthumb");
  shop.write("a.c", tables_among_code);
  shop.run(R"(for extra in nop sdiv; do
    text=$([ $extra = nop ] && echo nop || echo '.arch_extension idiv; sdiv r0, r0, r0')
    clang --target=armv7-linux-gnueabihf -mfpu=vfpv3-d16 $1 -mno-movt -O2 -fPIC "-DEXTRA=\"$text\"" -c a.c
    arm-linux-gnueabihf-ld -shared a.o -o $extra
    arm-linux-gnueabihf-strip -R .ARM.attributes $extra
  done)",
           {mode});
  CHECK(findings(shop.audit("nop", "armv7")) == passes);
  CHECK(findings(shop.audit("sdiv", "armv7")) == "cpu idiv");
}

TEST_CASE("random data among stripped code is reported as undecoded, not judged") {
  const auto [target, tools, back] = GENERATE(table<std::string, std::string, std::string>(
      {{"x86_64", "x86_64-linux-gnu", "ret"},
       {"aarch64", "aarch64-linux-gnu", "ret"},
       {"s390x", "s390x-linux-gnu", "br %r14"},
       {"ppc64le", "powerpc64le-linux-gnu", "blr"},
       {"riscv64", "riscv64-linux-gnu", "ret"},
       {"armv7", "arm-linux-gnueabihf", ".eabi_attribute Tag_ABI_VFP_args, 1\nbx lr"}}));
  const Workshop shop;
  std::mt19937 random(2);
  std::string source = ".globl first\n.type first, %function\nfirst: " + back + "\n.balign 16\n";
  for (int i = 0; i < 4096; ++i) source += fmt::format(".long {}\n", random());
  shop.write("a.s", source);
  shop.run("$1-as a.s -o a.o; $1-ld -s -shared a.o -o a.so", {tools});
  const auto report = shop.audit("a.so", target);
  CHECK(findings(report) == passes);
  CHECK(report.files.at(0).undecoded_bytes > 15000);
  CHECK_THAT(report.text(), Catch::Contains("could not be decoded"));
}

TEST_CASE("a finding names the member, the function and the instruction, and either can be allowed") {
  const Workshop shop;
  shop.write("plain.cc", "int plain() { return 1; }");
  shop.write("fast.cc", "namespace m { int bits(long x) { return __builtin_popcountl(x); } }");
  shop.run("g++ -O2 -mpopcnt -c plain.cc fast.cc; ar rcs libm.a plain.o fast.o");
  auto policy = policy_for("x86_64");
  CHECK_THAT(shop.audit("libm.a", policy).text(),
             Catch::Contains("libm.a(fast.o): object") &&
                 Catch::Contains("popcnt [f3 48 0f b8 c7] in m::bits(long) at 0x") &&
                 Catch::Contains("-march=x86-64."));
  for (const auto* pattern : {"m::*", "_ZN1m4bitsEl"}) {
    policy.allowed_functions = {pattern};
    CHECK(notes(shop.audit("libm.a", policy)) == "cpu-allowed popcnt");
  }
  policy.allowed_functions = {"plain*"};
  for (const std::string pattern : {"fast.o", "libm.a", "*.a(fast.o)", "plain.o", "m.a"}) {
    policy.allowed_files = {pattern};
    CHECK(shop.audit("libm.a", policy).passed() == (pattern != "plain.o" && pattern != "m.a"));
  }
}

constexpr auto choosing_program = R"(
#define FAST __attribute__((target("popcnt"), noinline)) static
FAST int fast(long x) { return __builtin_popcountl(x); }
static int slow(long x) { return x & 1; }
static void* pick(void) { __builtin_cpu_init(); return __builtin_cpu_supports("popcnt") ? fast : slow; }
int count(long) __attribute__((ifunc("pick")));
FAST int tested(long x) { return __builtin_popcountl(x + 1); }
int main(int argc, char** argv) {
  int sum = count(argc);
  if (__builtin_cpu_supports("popcnt")) sum += tested(argc);
  return sum + ALSO;
}
)";

TEST_CASE("code that an ifunc or a test of the CPU picks passes, unless it is also called directly") {
  const Workshop shop;
  const std::string flags = GENERATE("-c", "-s", "-s -no-pie", "-s -static");
  CAPTURE(flags);
  shop.write("a.c", choosing_program);
  shop.run(
      "gcc -O2 $1 a.c -DALSO=0 -o chosen; gcc -O2 $1 a.c '-DALSO=fast(argc)' -o called;"
      "gcc -O2 $1 a.c '-DALSO=tested(sum)' -o untested",
      {flags});
  CHECK(verdict(shop.audit("chosen", "x86_64")) == "passed");
  CHECK_THAT(notes(shop.audit("chosen", "x86_64")), Catch::Contains("cpu-dispatch popcnt"));
  CHECK(findings(shop.audit("called", "x86_64")) == "cpu popcnt");
  CHECK(findings(shop.audit("untested", "x86_64")) == "cpu popcnt");
}

TEST_CASE("a static program is said to be static, and its instructions are still checked") {
  const Workshop shop;
  shop.write("a.c", "int main(int n, char** v) { return __builtin_popcount(n); }");
  shop.run("gcc -O2 -static -s -mpopcnt a.c -o a");
  const auto report = shop.audit("a", "x86_64", "2.17");
  CHECK(report.files.at(0).kind == "static program");
  CHECK(findings(report) == "cpu popcnt");
}

constexpr auto gcc_for_aarch64 = "/usr/lib/gcc-cross/aarch64-linux-gnu/12";

TEST_CASE("GCC's outline atomics pass for armv8-a, and inline ones do not") {
  const Workshop shop;
  shop.write("a.c", "int n; int bump(void) { return __atomic_fetch_add(&n, 1, __ATOMIC_SEQ_CST); }");
  shop.run(R"(for flag in -moutline-atomics -march=armv8.1-a; do
    clang --target=aarch64-linux-gnu -O2 -fPIC $flag -c a.c
    aarch64-linux-gnu-ld -s -shared a.o $1/libgcc.a -o lib$flag
  done)",
           {gcc_for_aarch64});
  const auto outline = shop.audit("lib-moutline-atomics", "aarch64");
  CHECK(outline.passed());
  CHECK(notes(outline) == "cpu-dispatch lse, symbol __getauxval");
  CHECK(findings(shop.audit("lib-march=armv8.1-a", "aarch64")) == "cpu lse");
}

TEST_CASE("GCC's own libraries pass with no allow list") {
  const Workshop shop;
  shop.run(
      "mkdir a64 x86; cp $1/lib{gcc.a,gcc_eh.a,atomic.a,atomic.so} a64;"
      "for name in libgcc.a libgcc_eh.a libatomic.so libstdc++.so; do cp $(gcc -print-file-name=$name) x86; "
      "done",
      {gcc_for_aarch64});
  CHECK(findings(shop.audit("a64", "aarch64")) == passes);
  CHECK(findings(shop.audit("x86", "x86_64")) == passes);
}

}  // namespace
}  // namespace rootsmith::test
