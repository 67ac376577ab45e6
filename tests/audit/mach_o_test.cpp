#include <random>

#include "audit/workshop.hpp"

namespace rootsmith::test {
namespace {

// Compilers reach for newer instructions in each of these functions.
constexpr auto ordinary_code = R"(
  void scale(int* restrict to, const int* restrict from, int count) { while (count--) *to++ = *from++ * count; }
  int add(int* counter) { return __atomic_fetch_add(counter, 1, __ATOMIC_SEQ_CST); }
  int quotient(int left, int right) { return left / right; }
  int pick(int which, int* at) {
    switch (which) { case 0: return at[3]; case 1: return add(at); case 2: return at[0] << 4; case 3: return -at[9];
                     case 4: return at[1] ^ at[2]; case 5: return at[5] + 7; default: return 0; }
  })";

// Makes work.o, work.a, work.dylib and app. Its arguments are the triple, and flags for work.c.
constexpr auto build_all = R"(clang --target=$1 -O3 $2 -c work.c; clang --target=$1 -O2 -c main.c
  llvm-ar --format=darwin rcs work.a work.o
  link() { $(llvm-config --bindir)/ld64.lld -arch ${1%%-*} -platform_version macos 11.0 11.0 -undefined dynamic_lookup "${@:2}"; }
  link $1 -dylib work.o -o work.dylib; link $1 main.o work.o -o app)";

TEST_CASE("Mach-O objects and archives must be for the target's machine and platform") {
  const Workshop shop;
  shop.write("a.c", "int one(void) { return 1; }");
  shop.run(R"(for machine in arm64 arm64e; do
      clang --target=$machine-apple-ios15.0 -c a.c -o $machine.o
      llvm-ar --format=darwin rcs $machine.a $machine.o
    done
    $(llvm-config --bindir)/llvm-lipo -create arm64.a arm64e.a -output both.a)");
  CHECK(findings(shop.audit("arm64.a", "arm64e-apple-ios")) == "machine arm64");
  CHECK(shop.audit("arm64.a", "arm64e-apple-ios").files.at(0).member == "arm64.o");
  for (const auto* path : {"arm64e.o", "arm64e.a", "both.a"})
    CHECK(findings(shop.audit(path, "arm64e-apple-ios")) == passes);
  CHECK(shop.audit("both.a", "aarch64-apple-ios15.0").passed());
  CHECK(findings(shop.audit("arm64.o", "arm64-apple-ios-simulator")) == "platform ios");
  CHECK(findings(shop.audit("arm64.o", "aarch64")) == "machine arm64");
}

TEST_CASE("a Mach-O file may not be for a later release than the target") {
  const auto [built, target, found] = GENERATE(table<std::string, std::string, std::string>({
      {"arm64-apple-ios15.2", "arm64-apple-ios15", "platform 15.2"},
      {"arm64-apple-ios15.0", "arm64-apple-ios15", ""},
      {"arm64-apple-ios9.0", "arm64-apple-ios10.0", ""},
      {"arm64-apple-ios9.0", "arm64-apple-macos", "platform ios"},
      {"x86_64-apple-ios9.0-simulator", "x86_64-apple-ios9.0-simulator", ""},
      {"x86_64-apple-macos10.13", "x86_64-apple-macos10.9", "platform 10.13"},
      {"arm64-apple-macos10.15", "arm64-apple-macos10.15", ""},
      {"arm64-apple-macos12", "arm64-apple-darwin20.0.0", "platform 12.0"},
      {"x86_64-apple-darwin15", "x86_64-apple-darwin15", ""},
      {"x86_64-apple-darwin16", "x86_64-apple-darwin15", "platform 10.12"},
      {"arm64-apple-ios15.0", "arm64-apple-darwin", ""},
  }));
  const Workshop shop;
  shop.run("echo 'int one;' | clang --target=$1 -xc -c - -o a.o", {built});
  CAPTURE(built, target);
  CHECK(findings(shop.audit("a.o", target)) == found);
}

TEST_CASE("what Clang makes for an Apple target passes, and what it makes for a later CPU fails") {
  const auto [triple, later, feature] = GENERATE(table<std::string, std::string, std::string>({
      {"x86_64-apple-macos10.9", "-march=penryn", "sse4.1"},
      {"x86_64-apple-macos10.13", "-mavx2", "avx2"},
      {"x86_64h-apple-macos10.13", "-mavx512f -mprefer-vector-width=512", "avx512"},
      {"x86_64-apple-ios13.0-simulator", "-mavx2", "avx2"},
      {"i386-apple-macos10.9", "-mavx2", "avx2"},
      {"arm64-apple-ios12.0", "-mcpu=apple-a12", "lse"},
      {"arm64-apple-macos11", "-march=armv8.5-a+sve -msve-vector-bits=512", "sve"},
      {"arm64e-apple-ios15.0", "-march=armv8.5-a+sve -msve-vector-bits=512", "sve"},
      {"armv7-apple-ios9.0", "-Xclang -target-feature -Xclang +hwdiv", "idiv"},
  }));
  const Workshop shop;
  shop.write("a.c", ordinary_code);
  shop.run("clang --target=$1 -O3 -c a.c -o plain.o; clang --target=$1 -O3 $2 -c a.c -o later.o",
           {triple, later});
  CAPTURE(triple);
  const auto plain = shop.audit("plain.o", triple);
  CHECK(findings(plain) == passes);
  CHECK(notes(plain).empty());
  CHECK_THAT(findings(shop.audit("later.o", triple)), Catch::Contains("cpu " + feature));
}

TEST_CASE("a linked Mach-O file fails for newer code, with or without its names, unless --cpu has it") {
  const Workshop shop;
  shop.write("work.c", ordinary_code);
  shop.write("main.c", "void scale(int*, int*, int); int a[99], b[99]; int main(int n) { scale(a, b, n); }");
  shop.run(build_all, {"x86_64-apple-macos11", "-mavx2"});
  shop.run("llvm-strip app -o stripped");
  for (const auto* path : {"work.a", "work.dylib", "app", "stripped"}) {
    CAPTURE(path);
    CHECK(findings(shop.audit(path, "x86_64-apple-macos")) == "cpu avx, cpu avx2");
    CHECK(findings(shop.audit(path, "x86_64-apple-macos x86-64-v3")) == passes);
  }
}

TEST_CASE("--cpu takes the names that reports give to the CPUs of old Macs") {
  const Workshop shop;
  shop.write("a.c", R"(void least(void) { __asm__("pminsd %xmm0, %xmm1"); })");
  shop.run("clang --target=x86_64-apple-macos10.9 -c a.c");
  CHECK(findings(shop.audit("a.o", "x86_64-apple-macos10.13 core2")) == "cpu sse4.1");
  CHECK(findings(shop.audit("a.o", "x86_64-apple-macos10.9 penryn")) == passes);
  CHECK(findings(shop.audit("a.o", "x86_64-apple-macos10.9 core2+sse4.1")) == passes);
}

TEST_CASE("newer code in a Mach-O file is unproven behind sysctlbyname, and fails behind a table") {
  const auto [triple, flags] = GENERATE(table<std::string, std::string>(
      {{"x86_64-apple-macos11", "-mavx2"},
       {"arm64-apple-macos11", "-march=armv8.5-a+sve -msve-vector-bits=512"}}));
  const Workshop shop;
  shop.write("work.c",
             "__attribute__((visibility(\"hidden\"))) void scale(int* restrict to, int* from, int n) "
             "{ while (n--) *to++ = *from++ * n; }");
  const auto verdict_with = [&](const std::string& code, const std::string& target, const std::string& more) {
    shop.write("main.c", "void scale(int*, int*, int); int a[99], b[99];" + code);
    shop.run(build_all, {target, more});
    return verdict(shop.audit("app", target));
  };
  CAPTURE(triple);
  CHECK(verdict_with(R"(int sysctlbyname(const char*, void*, unsigned long*, void*, unsigned long);
    int main(int n) { int has = 0; unsigned long size = 4; sysctlbyname("hw.optional.x", &has, &size, 0, 0);
                      if (has) scale(a, b, n); })",
                     triple, flags) == "unproven");
  CHECK(verdict_with("static void (*volatile table[])(int*, int*, int) = {scale}; int main(int n) { "
                     "table[0](a, b, n); }",
                     triple, flags) == "failed");
}

TEST_CASE("an Objective-C method is allowed by the name that the report shows") {
  const Workshop shop;
  shop.write("a.m", R"(@interface A @end @implementation A +(void)go { __asm__("vzeroupper"); } @end)");
  shop.run("clang --target=x86_64-apple-macos11 -w -c a.m");
  auto policy = policy_for("x86_64-apple-macos");
  CHECK(findings(shop.audit("a.o", policy)) == "cpu avx");
  policy.allowed_functions = {"+[A go]"};
  CHECK(findings(shop.audit("a.o", policy)) == passes);
}

TEST_CASE("a damaged Mach-O file gets a verdict, never a crash") {
  const Workshop shop;
  shop.write("work.c", ordinary_code);
  shop.write("main.c", "int add(int*); int main(int n) { return add(&n); }");
  shop.run(build_all, {"x86_64-apple-macos11", "-mavx2"});
  std::mt19937 random(1);
  for (const auto* path : {"work.o", "app"}) {
    const auto whole = read_file(shop.folder / path);
    shop.write("cut", whole.substr(0, whole.size() / 2));
    CHECK(findings(shop.audit("cut", "x86_64-apple-macos")) == "unreadable");
    for (int round = 0; round < 300; ++round) {
      auto bytes = whole;
      for (int i = 0; i < 3; ++i)
        bytes[4 + random() % std::min<std::size_t>(1500, bytes.size() - 4)] = static_cast<char>(random());
      shop.write("damaged", bytes);
      CHECK(shop.audit("damaged", "x86_64-apple-macos").files.size() == 1);
    }
  }
}

}  // namespace
}  // namespace rootsmith::test
