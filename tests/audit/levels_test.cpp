#include <fmt/format.h>

#include <random>

#include "audit/workshop.hpp"

// Programs that work out a level of the CPU, keep it somewhere, and test it rightly or wrongly.
namespace rootsmith::test {
namespace {

struct Port {
  std::string name;
  Strings compilers;
  // HAS1 to HAS3 ask for ever newer CPUs, and FAST needs the second.
  std::string macros;
  // QEMU's CPUs. The last has what FAST needs.
  std::string cpus;
};

const Port level_ports[]{{"x86_64",
                          {"gcc -O2 -s", "gcc -Os", "gcc -O0", "clang -O2 -no-pie", "clang -O0"},
                          R"(
#define HAS1 __builtin_cpu_supports("sse4.2")
#define HAS2 __builtin_cpu_supports("avx2")
#define HAS3 __builtin_cpu_supports("avx512f")
#define FAST "vpaddd %ymm0, %ymm0, %ymm0"
)",
                          "qemu64 Nehalem Haswell"},
                         {"aarch64",
                          {"clang --target=aarch64-linux-gnu -O2", "clang --target=aarch64-linux-gnu -O0"},
                          R"(
#define HAS1 (getauxval(AT_HWCAP) & 1 << 7)
#define HAS2 (getauxval(AT_HWCAP) & 1 << 20)
#define HAS3 (getauxval(AT_HWCAP2) & 1 << 1)
#define FAST ".inst 0x4e809400"
)",
                          "cortex-a53 cortex-a76"}};

const Strings levels{"return HAS3 ? 3 : HAS2 ? 2 : HAS1 ? 1 : 0;",
                     "int it = 0; if (HAS1) it = 1; if (HAS2) it = 2; if (HAS3) it = 3; return it;",
                     "if (!HAS1) return 0; if (!HAS2) return 1; if (!HAS3) return 2; return 3;",
                     "return !!HAS1 + !!HAS2 + !!HAS3;"};

const Strings keepers{
    "int main(void) { USE(level()); }",
    "OWN int get(void) { return level(); } int main(void) { USE(get()); }",
    "int kept; OWN void init(void) { kept = level(); } int main(void) { init(); USE(kept); }",
    R"(OWN int get(void) { static int it = -1; if (it < 0) it = level(); return it; }
       int main(void) { USE(get()); })",
    "OWN void work(int it) { USE(it); } int main(void) { work(level()); }",
    R"(struct s { long a[3]; int level; }; OWN void init(struct s* it) { it->level = level(); }
       int main(void) { struct s* it = malloc(sizeof *it); init(it); USE(it->level); })"};

struct Programs : Workshop {
  void build(const Port& port, const std::string& compiler, const std::string& source) const {
    write("a.c", "#include <stdio.h>\n#include <stdlib.h>\n#include <sys/auxv.h>\n" + port.macros + R"(
#define OWN __attribute__((noinline)) static
OWN void fast(void) { __asm__ volatile(FAST); puts("fast"); }
OWN void slow(void) { puts("slow"); }
)" + source);
    run("$1 -w a.c -o a", {compiler});
  }

  // With and without an argument.
  bool dies(const Port& port) const {
    return run(R"(ulimit -c 0; export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu
      (for cpu in $2; do for option in '' 1; do qemu-$1-static -cpu $cpu ./a $option || exit; done; done) >/dev/null 2>&1 || echo dies)",
               {port.name, port.cpus}) == "dies\n";
  }
};

TEST_CASE_METHOD(Programs, "a test of a level never passes if QEMU kills it, and never fails if not") {
  std::mt19937 random(1);
  const auto any_of = [&](const Strings& all) { return all[random() % all.size()]; };
  std::map<std::string, int> seen;
  for (unsigned i = 0; i < 90; ++i) {
    const auto& port = level_ports[i % 3 / 2];
    const auto compiler = any_of(port.compilers), sign = any_of({">=", ">", "==", "!=", "<"}),
               level = any_of(levels), keeper = any_of(keepers);
    const auto source = fmt::format(
        "#define USE(it) if (it {} {}) fast()\n"
        "__attribute__((always_inline)) static inline int level(void) {{ {} }}\n{}",
        sign, 1 + random() % 2, level, keeper);
    build(port, compiler, source);
    const auto said = verdict(audit("a", port.name));
    // Each of QEMU's CPUs for aarch64 has the first level, so none shows what is done at level 0.
    const bool is_shown = port.name == "x86_64" || (sign != "<" && sign != "!=");
    CAPTURE(compiler, source);
    if (dies(port))
      CHECK(said != "passed");
    else if (is_shown)
      CHECK(said != "failed");
    ++seen[said];
  }
  CHECK(seen["passed"] >= 15);
  CHECK(seen["failed"] >= 15);
}

TEST_CASE_METHOD(Programs, "a level or a cached flag that is tested rightly is a guard") {
  const auto& port = level_ports[GENERATE(0, 1)];
  const std::string source = GENERATE(
      "OWN int level(void) { return HAS2 ? 2 : HAS1 ? 1 : 0; } int main(void) { if (level() >= 2) fast(); }",
      "OWN int has(void) { static int it = -1; if (it < 0) it = !!HAS2; return it; } int main(void) { if "
      "(has()) fast(); }",
      "void (*const table[])(void) = {slow, slow, fast}; int main(void) { table[HAS2 ? 2 : !!HAS1](); }",
      "OWN int has(void) { static int it = 2; if (it == 2) it = !!HAS2; return it; } int main(void) { if "
      "(has()) fast(); }");
  for (const auto& compiler : port.compilers) {
    build(port, compiler, source);
    CAPTURE(compiler, source);
    CHECK(verdict(audit("a", port.name)) == "passed");
  }
}

TEST_CASE_METHOD(Programs, "a flag or a pointer that can say yes without its test is no guard") {
  const auto& port = level_ports[GENERATE(0, 1)];
  const auto [more, body] = GENERATE(table<std::string, std::string>({
      {"", "if (!!HAS1 != !!HAS2) fast()"},
      {"", "if (!!HAS1 >= !!HAS2) fast()"},
      {"int ok = 1; OWN void init(void) { ok = !!HAS2; }", "if (argc > 1) init(); if (ok) fast()"},
      {"int no; OWN void init(void) { no = !HAS2; }", "if (argc > 1) init(); if (!no) fast()"},
      {"int no = 1; OWN void init(void) { no = !HAS2; }", "init(); if (argc > 1) no = 0; if (!no) fast()"},
      {"int ok; OWN void init(void) { ok = !!HAS2; }", R"(init(); sscanf("1", "%d", &ok); if (ok) fast())"},
      {"", R"(int ok = !!HAS2; sscanf("1", "%d", &ok); if (ok) fast())"},
      {"int level; OWN void init(void) { level = HAS2 ? 2 : 0; }",
       "init(); if (argc > 1) level = 4; if (level >= 2) fast()"},
      {"int ok = -1; OWN void init(void) { ok = !!HAS2; }", "if (argc > 1) init(); if (ok) fast()"},
      {"int ok = -1; OWN int has(void) { if (ok == 0) ok = !!HAS2; return ok; }", "if (has()) fast()"},
      {"unsigned bits; OWN void init(void) { if (HAS1) bits |= 1; if (HAS2) bits |= 3; }",
       "init(); if (bits & 3) fast()"},
      {"struct s { int done, ok; } it; OWN struct s* get(void) { it.ok = !!HAS2; it.done = 1; return &it; }",
       "if (get()->done) fast()"},
      {"", "int level = HAS2 ? 2 : !!HAS1; if ((argc > level ? argc : level) >= 2) fast()"},
      {"void (*f)(void), (*g)(void); OWN void init(void) { if (HAS2) f = g = fast; else f = slow, g = fast; "
       "}",
       "init(); f(); g()"},
      {"void (*f)(void) = slow; OWN void init(void) { if (!HAS2) f = fast; }", "init(); f()"},
      {"void (*f)(void) = fast; OWN void init(int n) { if (HAS2) f = fast; else if (n > 1) f = slow; }",
       "init(argc); f()"},
      {"void (*f)(void) = fast; OWN void init(void) { if (HAS2) f = fast; }", "init(); f()"},
      {"OWN void first(void); void (*f)(void) = first; OWN void first(void) { f = HAS2 ? fast : slow; "
       "fast(); }",
       "f()"},
      {"OWN int error(void) { return HAS2 ? 0 : -1; }", "if (error() <= 0) fast()"},
      {"void (*const table[])(void) = {slow, fast};", "argc > 1 ? table[argc - 1]() : table[!!HAS2]()"},
      {"void (*const table[])(void) = {slow, slow, fast}; OWN int level(void) { return HAS2 ? 2 : !!HAS1; }",
       "table[level() < 2 ? level() + 1 : 2]()"},
  }));
  for (const auto& compiler : port.compilers) {
    build(port, compiler, more + "int main(int argc, char** argv) { " + body + "; }");
    CAPTURE(compiler, more, body);
    REQUIRE(dies(port));
    CHECK(verdict(audit("a", port.name)) != "passed");
  }
}

TEST_CASE_METHOD(Programs, "a right test that is hard to follow does not fail") {
  const auto& port = level_ports[GENERATE(0, 1)];
  const auto [more, body] = GENERATE(table<std::string, std::string>({
      {"OWN unsigned bits(void) { return !!HAS1 | !!HAS2 << 1; } OWN int has(unsigned it) { return (bits() & "
       "it) == it; }",
       "if (has(2)) fast(); else if (has(1)) slow()"},
      {"", "int level = HAS2 ? 2 : !!HAS1; if ((argc < level ? argc : level) >= 2) fast()"},
      {R"(int level; OWN void init(void) { int most = HAS2 ? 2 : !!HAS1; const char* asked = getenv("LEVEL");
          level = asked ? atoi(asked) : most; if (level > most) level = most; })",
       "init(); if (level == 2) fast(); else if (level == 1) slow()"},
      {R"(OWN const char* why(void) { return HAS2 ? 0 : "old"; })",
       "const char* it = why(); if (it) return !*it; fast()"},
      {"", "for (int i = 0, n = HAS2 ? 8 * argc : 0; i < n; ++i) fast()"},
  }));
  for (const auto& compiler : port.compilers) {
    build(port, compiler, more + "int main(int argc, char** argv) { " + body + "; }");
    CAPTURE(compiler, more, body);
    REQUIRE_FALSE(dies(port));
    CHECK(verdict(audit("a", port.name)) != "failed");
  }
}

TEST_CASE_METHOD(Programs, "cpuid.h's functions are followed to the leaf, the register and the bit") {
  const auto& port = level_ports[0];
  const auto [leaf, test] = GENERATE(table<std::string, std::string>({
      {"7", "b & bit_AVX2"},
      {"7", "!(b & bit_AVX2)"},
      {"1", "c & bit_SSE4_2"},
      {"1", "d & bit_AVX2"},
      {"1", "c && bit_AVX"},
      {"7", R"(({ asm volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0)); b & bit_AVX2; }))"},
  }));
  for (const auto& compiler : port.compilers) {
    build(port, compiler,
          fmt::format("#include <cpuid.h>\nint main(void) {{ unsigned a, b, c, d; "
                      "if (__get_cpuid_count({}, 0, &a, &b, &c, &d) && ({})) fast(); }}",
                      leaf, test));
    CAPTURE(compiler, leaf, test);
    CHECK((verdict(audit("a", port.name)) == "passed") != dies(port));
  }
}

TEST_CASE_METHOD(Programs, "a field of an ID register guards only its own instructions") {
  const auto& port = level_ports[1];
  const auto field = GENERATE(4, 16, 44);
  for (const auto& compiler : port.compilers) {
    build(port, compiler,
          fmt::format(R"(int main(void) {{ unsigned long all;
      asm("mrs %0, ID_AA64ISAR0_EL1" : "=r"(all)); if (all >> {} & 15) fast(); }})",
                      field));
    CAPTURE(compiler, field);
    CHECK((verdict(audit("a", port.name)) == "passed") != dies(port));
  }
}

TEST_CASE_METHOD(Programs, "a resolver guards the features that it asks for") {
  build(level_ports[1], level_ports[1].compilers[0],
        R"(static void* resolve(unsigned long bits) { return bits & HWCAP_ASIMD ? fast : slow; }
           void work(void) __attribute__((ifunc("resolve"))); int main(void) { work(); })");
  REQUIRE(dies(level_ports[1]));
  CHECK(verdict(audit("a", "aarch64")) != "passed");

  write("a.cc", R"(__attribute__((target("default"))) int count(long it) { return it != 0; }
    __attribute__((target("bmi,popcnt"))) int count(long it) { return __builtin_popcountl(it & (it - 1)); }
    int main(int argc, char**) { return count(argc); })");
  run("g++ -O2 a.cc -o versions");
  CHECK(verdict(audit("versions", "x86_64")) == "passed");
}

TEST_CASE_METHOD(Programs, "a resolver on aarch64 finds AT_HWCAP2 through its second argument") {
  const auto [test, is_right] = GENERATE(table<std::string, bool>({{"all->_hwcap2 & 1 << 13", true},
                                                                   {"all->_hwcap & 1 << 20", true},
                                                                   {"all->_hwcap & 1 << 7", false},
                                                                   {"all->_hwcap2 & 1 << 18", false}}));
  const auto& port = level_ports[1];
  for (const auto& compiler : port.compilers) {
    build(port, compiler + " -fPIC",
          fmt::format(R"(#include <sys/ifunc.h>
      static void* resolve(unsigned long bits, const __ifunc_arg_t* all) {{
        return bits & _IFUNC_ARG_HWCAP && {} ? fast : slow; }}
      void work(void) __attribute__((ifunc("resolve"))); int main(void) {{ work(); }})",
                      test));
    CAPTURE(compiler, test);
    CHECK((verdict(audit("a", port.name)) == "passed") == is_right);
    CHECK(!(is_right && dies(port)));
  }
}

TEST_CASE_METHOD(Programs, "only the highest level of the field for atomics covers those of 128 bits") {
  const auto [test, expected] =
      GENERATE(table<std::string, std::string>({{"> 2", "passed"}, {"!= 0", "unproven"}}));
  build(level_ports[1], level_ports[1].compilers[0],
        fmt::format(R"(int main(void) {{ unsigned long all; asm("mrs %0, ID_AA64ISAR0_EL1" : "=r"(all));
      if ((all >> 20 & 15) {}) asm volatile(".inst 0x192180c0"); }})",
                    test));
  CHECK(verdict(audit("a", "aarch64")) == expected);
}

TEST_CASE_METHOD(Programs, "a test for AVX-512F does not cover what Xeon Phi lacks") {
  const auto [instruction, after_test_for_f] = GENERATE(table<std::string, std::string>({
      {"vpaddd %zmm0, %zmm0, %zmm0", "passed"},
      {"vaddps {rn-sae}, %zmm0, %zmm0, %zmm0", "passed"},
      {"vpaddb %zmm0, %zmm0, %zmm0", "unproven"},
      {"vpmullq %zmm0, %zmm0, %zmm0", "unproven"},
      {"vpaddd %ymm16, %ymm0, %ymm0", "unproven"},
  }));
  write("a.c", R"(int main(void) { if (__builtin_cpu_supports(ASKED)) asm(")" + instruction + "\"); }");
  run(R"(for asked in avx512f avx512bw; do gcc -O2 -DASKED=\"$asked\" a.c -o $asked; done)");
  CAPTURE(instruction);
  CHECK(verdict(audit("avx512f", "x86_64")) == after_test_for_f);
  CHECK(verdict(audit("avx512bw", "x86_64")) == "passed");
}

}  // namespace
}  // namespace rootsmith::test
