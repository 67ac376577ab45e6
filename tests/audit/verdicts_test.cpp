#include "audit/workshop.hpp"

namespace rootsmith::test {
namespace {

constexpr auto testing_program = R"(
#include <cpuid.h>
#include <stdio.h>
#define HAS __builtin_cpu_supports
__attribute__((noinline)) static void fast(void) { __asm__ volatile("vpaddd %ymm0, %ymm0, %ymm0"); puts("fast"); }
__attribute__((noinline)) static void slow(void) { puts("slow"); }
__attribute__((noinline)) static unsigned own_flags(void) {
  unsigned a, b, c, d, flags = 0;
  __cpuid(1, a, b, c, d);
  if (d & bit_SSE2) flags |= 1;
  if (c & bit_SSE4_2) flags |= 2;
  __cpuid_count(7, 0, a, b, c, d);
  if (b & bit_AVX2) flags |= 4;
  return flags;
}
void (*volatile picked)(void);
#define OWN __attribute__((noinline)) static
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#ifdef MORE
MORE
#endif
int main(void) { BODY; return 0; }
)";

TEST_CASE("a test guards only the features that it asks for, and only on the outcome that has them") {
  const std::string compiler = GENERATE("gcc -O2 -s", "gcc -O0", "clang -O2 -s -no-pie");
  const Workshop shop;
  shop.write("a.c", testing_program);
  for (const auto& [body, right] : std::vector<std::pair<std::string, std::string>>{
           {"if (HAS(\"avx2\")) fast(); else slow()", "passed"},
           {"if (HAS(\"avx512f\")) fast()", "passed"},
           {"if (!HAS(\"avx2\")) return 1; fast()", "passed"},
           {"picked = HAS(\"avx2\") ? fast : slow; picked()", "passed"},
           {"if (own_flags() & 4) fast()", "passed"},
           {"if (HAS(\"sse4.2\")) fast()", "unproven"},
           {"if (own_flags() & 2) fast()", "unproven"},
           {"if (!HAS(\"sse2\")) return 1; fast()", "failed"},
           {"if (!HAS(\"avx2\")) slow(); fast()", "failed"},
           {"if (HAS(\"avx2\")) slow(); else fast()", "failed"}}) {
    shop.run(R"($1 "-DBODY=$2" a.c -o a)", {compiler, body});
    CAPTURE(compiler, body);
    CHECK(verdict(shop.audit("a", "x86_64")) == right);
  }
  for (const auto* body : {"picked = HAS(\"avx2\") ? slow : fast; picked()", "if (own_flags() & 1) fast()"}) {
    shop.run(R"($1 "-DBODY=$2" a.c -o a)", {compiler, body});
    CAPTURE(compiler, body);
    CHECK(verdict(shop.audit("a", "x86_64")) != "passed");
  }
}

TEST_CASE("a program that runs on the oldest CPU never fails, and one that can die on another never passes") {
  const std::string compiler = GENERATE("gcc -O2 -s", "gcc -O0", "clang -O2 -s -no-pie");
  const std::string need = "OWN void need(void) { __builtin_cpu_init(); if (!HAS(\"avx2\")) exit(0); }";
  const std::string level = R"(OWN int level(void) { return HAS("avx2") ? 2 : HAS("sse4.2") ? 1 : 0; })";
  const std::string tried = R"(sigjmp_buf back; OWN void caught(int it) { siglongjmp(back, it); } \
    OWN int tried(void) { signal(SIGILL, caught); if (sigsetjmp(back, 1)) return 0; asm("vzeroupper"); return 1; })";
  const Workshop shop;
  shop.write("a.c", testing_program);
  for (const auto& [more, body] : std::vector<std::pair<std::string, std::string>>{
           {need, "need(); fast()"},
           {need, "fast(); need()"},
           {"__attribute__((constructor)) " + need, "fast()"},
           {level, "if (level() >= 2) fast()"},
           {level, "if (level() >= 1) fast()"},
           {level + "void (*table[])(void) = {slow, slow, fast};", "table[level()]()"},
           {"void (*volatile it)(void) = fast;", R"(if (!HAS("avx2")) it = slow; it())"},
           {R"(OWN const char* isa(void) { return HAS("avx2") ? "avx2" : "none"; })",
            R"(if (!strcmp(isa(), "avx2")) fast())"},
           {tried, "if (tried()) fast()"},
           {"", R"(if (HAS("avx2") || HAS("avx512f")) fast())"},
           {"", R"(if (HAS("avx2") || HAS("sse4.2")) fast())"},
           {"", R"(if (HAS("avx2") || HAS("sse2")) fast())"},
           {"", R"(if (__builtin_cpu_is("intel")) fast())"},
           {"", R"(if (!__builtin_cpu_is("amd")) fast())"},
           {"", "if (own_flags() & 6) fast()"}}) {
    shop.write("more.h", "#define MORE " + more + "\n");
    const auto wrong = shop.run(R"($1 -w -include more.h "-DBODY=$2" a.c -o a; ulimit -c 0
      if (for cpu in qemu64 Nehalem; do qemu-x86_64-static -cpu $cpu ./a || exit; done) >/dev/null 2>&1; then printf failed; else printf passed; fi)",
                                {compiler, body});
    CAPTURE(compiler, more, body);
    CHECK(verdict(shop.audit("a", "x86_64")) != wrong);
  }
}

TEST_CASE("what a resolver returns to the oldest CPU is not guarded") {
  const std::string compiler = GENERATE("gcc -O2 -s", "gcc -O0", "clang -O2 -s -no-pie");
  const std::string resolver = R"(static void* resolve(void) { __builtin_cpu_init(); return PICK; } \
    void work(void) __attribute__((ifunc("resolve")));)";
  const std::string clones = R"(__attribute__((target_clones("avx2", "default"))) \
    void work(void) { asm("vpaddd %ymm0, %ymm0, %ymm0"); })";
  const Workshop shop;
  shop.write("a.c", testing_program);
  const auto verdict_on = [&](const std::string& more, const std::string& pick) {
    shop.write("more.h", "#define MORE " + more + "\n");
    shop.run(R"sh($1 -w -include more.h "-DPICK=$2" "-DBODY=work()" a.c -o a)sh", {compiler, pick});
    return verdict(shop.audit("a", "x86_64"));
  };
  CAPTURE(compiler);
  CHECK(verdict_on(resolver, R"(HAS("avx2") ? fast : slow)") == "passed");
  CHECK(verdict_on(resolver, R"(HAS("avx2") ? slow : fast)") != "passed");
  CHECK(verdict_on(clones, "") != "passed");
}

TEST_CASE("a flag that a CPU without the feature can set guards nothing") {
  const std::string flags = GENERATE("-O0", "-O2 -s");
  const std::string flag = GENERATE(R"(HAS("sse4.2") || HAS("avx2"))", R"(HAS("avx2") || HAS("sse4.2"))",
                                    R"(HAS("x86-64"))", R"(!!HAS("avx2") ^ !!HAS("sse4.2"))");
  const Workshop shop;
  shop.write("a.c", testing_program);
  shop.run(R"sh(gcc $1 -w "-DBODY=int flag = $2; if (flag) fast()" a.c -o a)sh", {flags, flag});
  CAPTURE(flags, flag);
  CHECK(verdict(shop.audit("a", "x86_64")) != "passed");
}

TEST_CASE("a failure shows the way, and a function is allowed together with the compiler's copies of it") {
  const Workshop shop;
  shop.write(
      "a.c",
      R"(__attribute__((noinline)) static int count(long x, int by) { return __builtin_popcountl(x) * by; }
    __attribute__((noinline)) int middle(long x) { return count(x, 3) + 1; }
    int main(int argc, char** argv) { return middle(argc) + 1; })");
  shop.run("gcc -O3 -mpopcnt a.c -o a");
  auto policy = policy_for("x86_64");
  CHECK_THAT(shop.audit("a", policy).text(),
             Catch::Contains("in count.constprop.0") && Catch::Contains("reached from middle < main"));
  policy.allowed_functions = {"count"};
  CHECK(verdict(shop.audit("a", policy)) == "passed");
}

TEST_CASE("a table among x86 code convicts no file") {
  const Workshop shop;
  shop.write("a.c", R"(int main(void) { asm("call abort; .long 0, 0x9e, 0"); })");
  shop.run("gcc a.c -o a");
  CHECK(verdict(shop.audit("a", "x86_64")) != "failed");
}

constexpr auto summing_program = R"(
#include <stdio.h>
int numbers[4096];
#define SUM(name) __attribute__((noinline)) int name(int n) { int sum = 0; while (n--) sum += numbers[n] * numbers[n]; return sum; }
SUM(plain)
__attribute__((target("avx2"))) SUM(wide)
int main(int argc, char** argv) {
  if (!__builtin_cpu_supports("sse2")) return puts("too old");
  return (__builtin_cpu_supports("avx2") ? wide(argc * 999) : plain(argc * 999)) != 0;
}
)";

TEST_CASE("a program that dies on the oldest CPU fails, though it tests the CPU and has a fallback") {
  const std::string march = GENERATE("x86-64", "haswell");
  const Workshop shop;
  shop.write("a.c", summing_program);
  const auto fate = shop.run(R"(gcc -O3 -s -march=$1 a.c -o a; ulimit -c 0
    if qemu-x86_64-static -cpu qemu64 ./a 2>/dev/null; then printf passed; else printf failed; fi)",
                             {march});
  CHECK(fate == (march == "haswell" ? "failed" : "passed"));
  CHECK(verdict(shop.audit("a", "x86_64")) == fate);
}

TEST_CASE("code that nothing leads to passes") {
  const Workshop shop;
  shop.write("a.c", "int spare(long x) { return __builtin_popcountl(x); } int main(void) { return 0; }");
  shop.run("gcc -O2 -mpopcnt a.c -s -o hidden; gcc -O2 -mpopcnt a.c -shared -s -o exported");
  CHECK(verdict(shop.audit("hidden", "x86_64")) == "passed");
  CHECK(verdict(shop.audit("exported", "x86_64")) == "failed");
}

TEST_CASE("a stripped static program is seen to call getauxval") {
  const Workshop shop;
  shop.write("a.c", R"(unsigned long getauxval(unsigned long); int puts(const char*);
    __attribute__((noinline)) static void fast(void) { __asm__ volatile(".inst 0x4e284800"); puts("fast"); }
    int main(void) { if (getauxval(16) & BIT) fast(); return 0; })");
  shop.run("for bit in 8 1; do clang --target=aarch64-linux-gnu -O2 -static -s -DBIT=$bit a.c -o $bit; done");
  CHECK_THAT(notes(shop.audit("8", "aarch64")), Catch::Contains("cpu-dispatch aes"));
  CHECK(verdict(shop.audit("8", "aarch64")) == "passed");
  CHECK(verdict(shop.audit("1", "aarch64")) != "passed");
}

TEST_CASE(
    "an unproven file is counted and explained, fails when strict, and passes when its remedy is followed") {
  const Workshop shop;
  shop.write("a.c", "int count_avx2(long x) { return __builtin_popcountl(x); }");
  shop.run("mkdir lib; gcc -O2 -mpopcnt -shared a.c -o lib/a.so; gcc -O2 -shared a.c -o lib/b.so");
  auto policy = policy_for("x86_64");
  const auto report = shop.audit("lib", policy);
  CHECK(report.passed());
  CHECK_THAT(report.text(), Catch::Contains("unproven: uses popcnt") && Catch::Contains("in count_avx2") &&
                                Catch::Contains("To settle it") &&
                                Catch::Contains("1 of 2 files unproven for"));
  CHECK(report.json()["files"][0]["verdict"] == "unproven");
  CHECK(report.json()["files"][1]["verdict"] == "passed");
  policy.strict = true;
  CHECK(findings(shop.audit("lib", policy)) == "unproven popcnt");
  policy.allowed_functions = {"count_avx2"};
  CHECK(verdict(shop.audit("lib", policy)) == "passed");
}

TEST_CASE("one mistake is one finding in the text, however many members and features it touches") {
  const Workshop shop;
  shop.write("a.c", "double f(double x, long n) { return x * __builtin_popcountl(n << n); }");
  shop.run(R"(gcc -O2 -march=haswell -c a.c -o new.o; clang --target=aarch64-linux-gnu -c a.c -o foreign.o
    for kind in new foreign; do for i in $(seq 50); do cp $kind.o $kind$i.o; done; ar rc $kind.a $kind?*.o; done)");
  for (const auto* name : {"new.a", "foreign.a"}) {
    const auto report = shop.audit(name, "x86_64");
    const auto text = report.text();
    CAPTURE(text);
    CHECK(text.find("error:") == text.rfind("error:"));
    CHECK_THAT(text, Catch::Contains("and 44 more") && Catch::Contains("50 of 50 files failed"));
    CHECK(report.json()["files"][49]["verdict"] == "failed");
    CHECK_THAT(report.text(true), Catch::Contains("50.o)"));
  }
  CHECK_THAT(shop.audit("new.a", "x86_64").text(), Catch::Contains("uses popcnt, avx, bmi2, which"));
}

TEST_CASE("files that share a mistake each say what they need, and on which systems they fail") {
  const Workshop shop;
  shop.write("a.c", "double f(double x, long n) { return x * __builtin_popcountl(n << n); }");
  shop.write("old.c", "int main(void) { return 0; }");
  shop.write("new.c", "unsigned arc4random(void); int main(void) { return arc4random(); }");
  shop.run(R"(mkdir cpu libc; gcc -O2 -mpopcnt -c a.c -o cpu/1.o; gcc -O2 -march=haswell -c a.c -o cpu/2.o
    gcc old.c -o libc/old; gcc new.c -o libc/new)");
  CHECK_THAT(shop.audit("cpu", "x86_64").text(), Catch::Contains("2.o (avx, bmi2, popcnt)."));
  const auto text = shop.run(R"("$1" audit --system debian11,debian12 libc || true)", {ROOTSMITH_PROGRAM});
  CHECK_THAT(text, Catch::Contains("libc/old (GLIBC_2.34).") &&
                       Catch::Contains("__libc_start_main@GLIBC_2.34") &&
                       Catch::Contains("Fails on debian11, and not on debian12.\n"));
}

TEST_CASE("this machine's own Go programs and codecs do not fail for its port's oldest CPU") {
  const Workshop shop;
  shop.run(R"(mkdir all; cp $(command -v skopeo umoci zstd) all
    for name in libsodium.so libzstd.so libcrypto.so libdeflate.so; do cp $(gcc -print-file-name=$name) all; done)");
  auto policy = policy_for("x86_64");
  policy.installed = {"*"};
  const auto report = shop.audit("all", policy);
  CHECK(report.files.size() == 7);
  CHECK(findings(report) == passes);
  CHECK(verdict(shop.audit("all/umoci", policy)) == "passed");
}

constexpr auto trying_program = R"(
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#define OWN __attribute__((noinline)) static
static sigjmp_buf back;
static void caught(int it) { siglongjmp(back, it); }
OWN void fast(void) { __asm__ volatile(NEWER); puts("fast"); }
OWN void by_signal(void) { signal(SIGNAL, caught); }
OWN int attempt(void) { if (sigsetjmp(back, 1)) return 0; __asm__ volatile(NEWER); return 1; }
OWN int tried(void) {
  struct sigaction action = {.sa_handler = caught};
  sigaction(SIGNAL, &action, 0);
  if (sigsetjmp(back, 1)) return 0;
  __asm__ volatile(NEWER);
  return 1;
}
int main(void) { BODY; return 0; }
)";

TEST_CASE("a program that tries an instruction and catches SIGILL is unproven, even if static and stripped") {
  const auto [target, newer] = GENERATE(table<std::string, std::string>(
      {{"x86_64-linux-gnu", "vzeroupper"},
       {"aarch64-linux-gnu", ".inst 0x4e284800"},
       {"arm-linux-gnueabihf -march=armv7-a -mfpu=vfpv3-d16 -marm", ".inst 0xe710f010"},
       {"powerpc64le-linux-gnu", ".long 0x7c000474"},
       {"s390x-linux-gnu -march=z196", ".byte 0xe7, 0, 0, 0, 0, 0x6d"}}));
  const Workshop shop;
  shop.write("a.c", trying_program);
  const auto judge = [&, &flags = target, &instruction = newer](const std::string& body,
                                                                const std::string& more) {
    shop.run(R"(clang --target=$1 -O2 -w -s $4 "-DNEWER=\"$2\"" "-DBODY=$3" a.c -o a)",
             {flags, instruction, body, more});
    return verdict(shop.audit("a", flags.starts_with("arm") ? "armv7" : split(flags, ' ')[0]));
  };
  const auto* in_main =
      "signal(SIGNAL, caught); if (!sigsetjmp(back, 1)) { __asm__ volatile(NEWER); fast(); }";
  CAPTURE(target);
  for (const auto* body : {"if (tried()) fast()", "by_signal(); if (attempt()) fast()", in_main}) {
    CAPTURE(body);
    CHECK(judge(body, "-static -DSIGNAL=SIGILL") == "unproven");
  }
  CHECK(judge(in_main, "-DSIGNAL=SIGILL") == "unproven");
  if (target.starts_with("x86_64"))
    CHECK(judge("by_signal(); fast()", "-static -DSIGNAL=SIGINT") == "failed");
}

TEST_CASE("in an object too, __builtin_cpu_supports guards only the feature that it asks for") {
  const auto [compiler, target] = GENERATE(table<std::string, std::string>({
      {"gcc -fno-pie", "x86_64"},
      {"gcc -fPIC", "x86_64"},
      {"clang -fPIC", "x86_64"},
      {"gcc -m32 -fno-pie", "i686"},
      {"gcc -m32 -fPIC", "i686"},
      {"clang --target=x86_64-apple-macos", "x86_64-apple-macos"},
  }));
  const Workshop shop;
  shop.write("a.c", R"(__attribute__((target("avx2"), noinline))
    static void scale(int* restrict to, int* from, int count) { while (count--) *to++ = *from++ * count; }
    void run(int* to, int* from, int count) { if (__builtin_cpu_supports(ASKED)) scale(to, from, count); })");
  shop.run(R"(for asked in avx2 sse4.2; do $1 -O3 -DASKED=\"$asked\" -c a.c -o $asked.o; done)", {compiler});
  CAPTURE(compiler);
  CHECK(verdict(shop.audit("avx2.o", target)) == "passed");
  CHECK(verdict(shop.audit("sse4.2.o", target)) == "unproven");
}

TEST_CASE("an object whose test of the CPU ends the program is guarded") {
  const std::string flags = GENERATE("-O0", "-O0 -fPIC -fno-plt", "-O0 -ffunction-sections", "-O2");
  const Workshop shop;
  shop.write("a.c", R"(void exit(int), warn_only(int);
    static void give_up(int status) { exit(status); }
    int main() { if (!__builtin_cpu_supports("avx2")) THEN(1); asm("vpaddd %ymm0, %ymm0, %ymm0"); })");
  shop.run("for then in exit give_up warn_only; do gcc $1 -DTHEN=$then -c a.c -o $then.o; done", {flags});
  CAPTURE(flags);
  CHECK(verdict(shop.audit("exit.o", "x86_64")) == "passed");
  CHECK(verdict(shop.audit("give_up.o", "x86_64")) == "passed");
  CHECK(verdict(shop.audit("warn_only.o", "x86_64")) != "passed");
}

TEST_CASE("__builtin_cpu_supports guards only the feature that it asks for, beyond its first 32 too") {
  const auto [feature, instruction] = GENERATE(table<std::string, std::string>({
      {"x86-64-v3", "vpaddd %ymm0, %ymm0, %ymm0"},
      {"x86-64-v4", "vpaddd %zmm0, %zmm0, %zmm0"},
      {"gfni", "gf2p8mulb %xmm0, %xmm0"},
      {"avx512vnni", "vpdpbusd %zmm0, %zmm0, %zmm0"},
      {"adx", "adcx %eax, %eax"},
      {"f16c", "vcvtph2ps %xmm0, %xmm0"},
      {"movbe", "movbe (%rsp), %eax"},
      {"rdseed", "rdseed %eax"},
      {"sha", "sha1msg1 %xmm0, %xmm0"},
      {"vaes", "vaesenc %ymm0, %ymm0, %ymm0"},
      {"avx512fp16", "vaddph %zmm0, %zmm0, %zmm0"},
  }));
  const std::string flags = GENERATE("-c -fno-pie", "-c -fPIC", "-pie", "-pie -s");
  const Workshop shop;
  shop.write("a.c", R"(int main() { if (__builtin_cpu_supports(ASKED)) asm(INSTRUCTION); })");
  shop.run(
      R"(for asked in $1 x86-64-v2; do gcc $3 -O2 -DASKED=\"$asked\" -DINSTRUCTION="\"$2\"" a.c -o $asked; done)",
      {feature, instruction, flags});
  CAPTURE(feature, flags);
  CHECK(verdict(shop.audit(feature, "x86_64")) == "passed");
  CHECK(verdict(shop.audit("x86-64-v2", "x86_64")) == "unproven");
}

}  // namespace
}  // namespace rootsmith::test
