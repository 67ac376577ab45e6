#include "audit/workshop.hpp"

namespace rootsmith::test {
namespace {

// This program remembers the CPU's features in each way that libraries do. WRONG expands at a place that no
// feature check guards.
constexpr auto keeping_program = R"(
#define APART __attribute__((noinline))
#define FAST(name) APART static void name(void) { __asm__ volatile(NEWER); sink = __LINE__; }
#define LATER for (int i = 0; i < 9; ++i) { sink = i; sink = 2 * i; sink = 3 * i; }
volatile int sink;
unsigned long getauxval(unsigned long);
APART static unsigned ask(void) {
#if defined __x86_64__ || defined __i386__
  unsigned a = 1, b, c, d;
  __asm__ volatile("cpuid" : "+a"(a), "=b"(b), "=c"(c), "=d"(d));
  return c;
#else
  return getauxval(TYPE);
#endif
}
FAST(by_variable)
FAST(by_field)
FAST(by_argument)
FAST(by_table)
FAST(by_either)
FAST(wrong)
static unsigned features;
struct context { char room[200]; int is_fast; int count; };
void start(void) { features = ask(); }
APART static unsigned get_features(void) { return features; }
void use_variable(void) { unsigned kept = get_features(); LATER if (kept & BIT) by_variable(); LATER }
void set_up(struct context* it) { it->is_fast = (get_features() & BIT) != 0; }
void use_field(struct context* it) { LATER if (it->is_fast) by_field(); LATER }
APART static void take(int is_fast) { LATER if (is_fast) by_argument(); LATER }
void give(struct context* it) { take(it->is_fast); LATER }
void use_either(void) { if (ask() & BIT || ask() & OTHER) by_either(); __asm__ volatile(""); }
static void slow(void) { sink = 1; }
static void (*const fast_table[])(void) = {by_table, slow}, (*const slow_table[])(void) = {slow, slow};
const void* pick_table(void) { return features & BIT ? fast_table : slow_table; }
void other(struct context* it, int n) { LATER WRONG; LATER }
)";

TEST_CASE(
    "a feature that is kept in a variable, a field, an argument or a table is followed, and no other test "
    "is") {
  const auto [target, newer, feature, bits] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"x86_64-linux-gnu", ".byte 0xf3, 0x0f, 0xb8, 0xc0", "popcnt", "16 23 20"},
          {"i686-linux-gnu -march=i686", ".byte 0xf3, 0x0f, 0xb8, 0xc0", "popcnt", "16 23 20"},
          {"aarch64-linux-gnu", ".inst 0x4e284800", "aes", "16 3 4"},
          {"armv7-linux-gnueabihf -mfpu=vfpv3-d16 -marm", ".inst 0xe710f010", "idiv", "16 17 18"},
          {"armv7-linux-gnueabihf -mfpu=vfpv3-d16 -mthumb", ".inst.w 0xfb90f0f0", "idiv", "16 17 18"},
          {"s390x-linux-gnu -march=z196", ".byte 0xe7, 0, 0, 0, 0, 0x6d", "z13", "16 11 13"},
          {"powerpc64le-linux-gnu", ".long 0x7c000474", "power9", "26 23 21"},
          {"riscv64-linux-gnu", ".word 0x02000057", "v", "16 21 21"},
      }));
  CAPTURE(target);
  const Workshop shop;
  shop.write("a.c", keeping_program);
  const auto triple = split(target, ' ')[0];
  const auto audit_with = [&, &flags = target, &instruction = newer,
                           words = split(bits, ' ')](const std::string& wrong) {
    shop.run(
        R"(clang --target=$1 -O2 -fPIC -w "-DNEWER=\"$2\"" "-DWRONG=$3" -DTYPE=$4 -DBIT=$((1 << $5)) -DOTHER=$((1 << $6)) -c a.c
      case $1 in i686*) ld='ld -m elf_i386' ;; armv7*) ld=arm-linux-gnueabihf-ld ;; *) ld=${1%% *}-ld ;; esac
      $ld -s -shared a.o -o a.so)",
        {flags, instruction, wrong, words[0], words[1], words[2]});
    return shop.audit("a.so", triple);
  };
  CHECK(verdict(audit_with("")) == "passed");
  for (const auto* wrong : {"wrong()", "by_field()", "if (features & BIT) sink = 1; wrong()",
                            "for (int i = 0; i < it->is_fast; ++i) sink = i; wrong()"}) {
    CAPTURE(wrong);
    CHECK(findings(audit_with(wrong)) == "cpu " + feature);
  }
  // The caller could have stored a feature check's result in any of these, so any verdict but "passed"
  // will do.
  for (const auto* doubtful :
       {"if (n > 5) wrong()", "if (it->count) wrong()", "if (sink) by_field()",
        "if (features & BIT) sink = 1; LATER if (it->count) wrong()", "if (!(features & BIT)) wrong()"}) {
    CAPTURE(doubtful);
    CHECK(verdict(audit_with(doubtful)) != "passed");
  }
  // 32-bit ARM is skipped, because there the compiler folds both conditions into one.
  if (!triple.starts_with("arm"))
    CHECK(verdict(audit_with("if (features & BIT || it->count) wrong()")) != "passed");
}

TEST_CASE("on AArch64, a table is found by its offset from another's address") {
  const Workshop shop;
  shop.write("a.S", R"(
#define FUNCTION(name) .type name, %function; name
#define LOAD(offset) adrp x1, anchor; add x1, x1, :lo12:anchor; ldp x0, x1, [x1, offset]; ret
.globl pick, other
FUNCTION(pick): mov x0, 16; bl getauxval; tbz w0, 3, 1f; LOAD(GUARDED); 1: ret
.fill 2048, 4, 0xd503201f
FUNCTION(other): LOAD(16 - GUARDED)
FUNCTION(slow): ret
FUNCTION(fast): .inst 0x4e284800; ret
.section .data.rel.ro, "aw"
anchor: .quad slow, slow, fast, slow
)");
  for (const auto* name : {"a.o", "a.so"}) {
    for (const std::string guarded : {"16", "0"}) {
      shop.run(
          "clang --target=aarch64-linux-gnu -DGUARDED=$1 -c a.S; aarch64-linux-gnu-ld -shared a.o -o a.so",
          {guarded});
      CAPTURE(name, guarded);
      CHECK(verdict(shop.audit(name, "aarch64")) == (guarded == "16" ? "passed" : "unproven"));
    }
  }
}

constexpr auto program_with_openssl = R"(
#include <openssl/evp.h>
#include <openssl/rand.h>
__attribute__((target("avx2"), noinline)) static void planted(void) { __asm__ volatile("vpaddd %ymm0, %ymm0, %ymm0"); }
int main(int argc, char** argv) {
  unsigned char bytes[64] = {0};
  int size = 0;
  EVP_CIPHER_CTX* context = EVP_CIPHER_CTX_new();
  if (!EVP_aes_128_gcm() || RAND_bytes(bytes, 32) != 1) return 1;
  if (!EVP_EncryptInit(context, EVP_aes_128_gcm(), bytes, bytes) || !EVP_Digest(bytes, 32, bytes, 0, EVP_sha256(), 0)) return 1;
  if (WHEN) planted();
  return !EVP_EncryptUpdate(context, bytes, &size, bytes, 32);
}
)";

TEST_CASE(
    "stock OpenSSL passes as an archive and in a stripped program, where one more instruction does not") {
  const Workshop shop;
  shop.write("a.c", program_with_openssl);
  shop.run(R"(cp $(gcc -print-file-name=libcrypto.a) .
    for when in 0 1 argc\>2; do gcc -O2 -s -DWHEN=$when a.c libcrypto.a -o app$when; done)");
  CHECK(findings(shop.audit("libcrypto.a", "x86_64")) == passes);
  CHECK(verdict(shop.audit("app0", "x86_64")) == "passed");
  for (const auto* name : {"app1", "appargc>2"}) {
    const auto report = shop.audit(name, "x86_64");
    CHECK(findings(report) == "cpu avx2");
    CHECK(report.files.at(0).findings.at(0).causes.size() == 1);
  }
}

TEST_CASE("a Go program passes, and one that was built for a newer CPU does not") {
  const Workshop shop;
  shop.write("a.go", "package main\nfunc main() {}\n");
  shop.run(R"(export GOCACHE=$PWD/cache GOPATH=$PWD/path CGO_ENABLED=0
    GOARCH=arm64 go build -o named a.go; GOARCH=arm64 go build -ldflags=-s -o stripped a.go
    GOARCH=amd64 go build -ldflags=-s -o x86 a.go
    GOARCH=amd64 GOAMD64=v3 go build -o v3 a.go
    printf 'package main\nimport ("crypto/sha256"; "os"; "strings")\n' >b.go
    echo 'func main() { println(strings.Index(os.Args[0], os.Args[1]), sha256.Sum256(nil)[0]) }' >>b.go
    GOARCH=amd64 go build -o hashes b.go
    mkdir own; cd own; printf 'module own\n' >go.mod
    printf 'package main\nfunc newer()\nfunc main() { newer() }\n' >a.go
    printf 'TEXT ·newer(SB),4,$0\nAESE V0.B16, V1.B16\nRET\n' >a.s
    GOARCH=arm64 go build -ldflags=-s -o ../newer)");
  CHECK(verdict(shop.audit("named", "aarch64")) == "passed");
  CHECK(verdict(shop.audit("stripped", "aarch64")) == "passed");
  CHECK(verdict(shop.audit("x86", "x86_64")) == "passed");
  CHECK(verdict(shop.audit("hashes", "x86_64")) == "passed");
  CHECK_THAT(findings(shop.audit("v3", "x86_64")), Catch::Contains("cpu-attribute x86-64-v3"));
  CHECK(findings(shop.audit("newer", "aarch64")) == "cpu aes");
}

TEST_CASE("a stripped file takes its names from a debug file, or from the file that it was") {
  const Workshop shop;
  const std::string flag = GENERATE("-Wl,--build-id", "-Wl,--build-id=none");
  shop.write("fast.c", "int fast(long x) { return __builtin_popcountl(x); }");
  shop.write("a.c", "int fast(long); int main(int n, char** v) { return fast(n) + ALSO; }");
  shop.run(R"(mkdir before debug other; gcc -O2 -mpopcnt -c fast.c; ar rc before/libfast.a fast.o
    gcc -O2 -mpopcnt $1 a.c -DALSO=0 fast.o -o before/app; gcc -O2 -mpopcnt $1 a.c '-DALSO=__builtin_popcount(n)' fast.o -o before/more
    objcopy --only-keep-debug before/app debug/app.debug; cp before/more other
    objcopy -S --add-gnu-debuglink debug/app.debug before/app app; strip before/more -o more)",
           {flag});
  const auto findings_with = [&](const std::string& name, const std::string& debug, audit::Policy policy) {
    policy.debug.push_back(audit::Input::of_folder(shop.folder / debug));
    return findings(shop.audit(name, policy));
  };
  auto policy = policy_for("x86_64");
  policy.allowed_functions = {"fast"};
  CHECK(findings_with("app", "before", policy) == passes);
  CHECK(findings_with("app", "debug", policy) == passes);
  CHECK(findings_with("app", "other", policy) == "cpu popcnt");

  policy = policy_for("x86_64");
  policy.allowed_files = {"libfast.a"};
  CHECK(findings_with("app", "before", policy) == passes);
  CHECK(findings_with("more", "before", policy) == "cpu popcnt");
}

constexpr auto overriding_program = R"(
#include <getopt.h>
#include <stdlib.h>
#define OWN __attribute__((noinline)) static
volatile int sink;
OWN int has(void) {
#ifdef __x86_64__
  unsigned a = 1, b, c, d;
  __asm__ volatile("cpuid" : "+a"(a), "=b"(b), "=c"(c), "=d"(d));
  return c >> 23 & 1;
#else
  unsigned long getauxval(unsigned long);
  return getauxval(16) >> 3 & 1;
#endif
}
OWN void fast(void) { __asm__ volatile(NEWER); sink = 1; }
static int flag;
struct codec { char room[200]; int is_fast; } *volatile codec;
struct other { char room[200]; int count; } *volatile other;
OWN void by_flag(void) { if (flag) fast(); sink = 2; }
OWN void set_flag(int value) { flag = value; }
OWN void set_field(void) { codec->is_fast = has(); }
OWN void by_field(void) { if (codec->is_fast) fast(); sink = 3; }
OWN void count(void) { other->count = sink; }
OWN void by_argument(int is_fast) { if (is_fast) fast(); sink = 4; }
OWN int has_or_is_told(void) { return sink ? 1 : has(); }
int main(int argc, char** argv) { BODY; return 0; }
)";

TEST_CASE("a flag that other code can also set true is no guard, and one that it can only clear is") {
  const auto [compiler, target, newer] = GENERATE(table<std::string, std::string, std::string>(
      {{"gcc -O2", "x86_64", "popcnt %eax, %eax"},
       {"gcc -O0", "x86_64", "popcnt %eax, %eax"},
       {"clang -O2 --target=aarch64-linux-gnu", "aarch64", ".inst 0x4e284800"}}));
  const Workshop shop;
  shop.write("a.c", overriding_program);
  for (
      const auto& [body, right] : std::vector<std::pair<std::string, std::string>>{
          {"flag = has(); by_flag()", "passed"},
          {"flag = has(); if (argc > 1) flag = 0; by_flag()", "passed"},
          {"flag = argc > 1 && has(); by_flag()", "passed"},
          {"flag = has(); if (argc > 1) flag = 1; by_flag()", "unproven"},
          {"flag = has(); if (argc > 1) set_flag(atoi(argv[1])); by_flag()", "unproven"},
          {"flag = has() || argc > 1; by_flag()", "unproven"},
          {"flag = has() | sink; by_flag()", "unproven"},
          {R"(static struct option all[2] = {{"fast", 0, &flag, 1}}; flag = has(); getopt_long(argc, argv, "", all, 0); by_flag())",
           "unproven"},
          {"if (has_or_is_told()) fast()", "unproven"},
          {"int local = has(); if (argc > 1) local = atoi(argv[1]); sink = 5; if (local) fast()", "unproven"},
          {"by_argument(has()); by_argument(0)", "passed"},
          {"by_argument(has()); by_argument(argc > 1)", "unproven"},
          {"set_field(); by_field()", "passed"},
          {"set_field(); if (argc > 1) codec->is_fast = 1; by_field()", "unproven"},
          {"set_field(); count(); by_field()", "unproven"}}) {
    shop.run(R"($1 -w -s "-DNEWER=\"$2\"" "-DBODY=$3" a.c -o a)", {compiler, newer, body});
    CAPTURE(compiler, body);
    CHECK(verdict(shop.audit("a", target)) == right);
  }
}

}  // namespace
}  // namespace rootsmith::test
