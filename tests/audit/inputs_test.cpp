#include <random>

#include "audit/workshop.hpp"
#include "base/error.hpp"
#include "tree/memory_contents.hpp"

namespace rootsmith::test {
namespace {

TEST_CASE("an input with nothing to audit never passes") {
  const Workshop shop;
  shop.run(
      "mkdir docs; echo text >docs/README; : >empty; tar czf docs.tgz docs; head -c 60 docs.tgz >cut.tgz");
  for (const auto* path : {"docs", "docs/README", "empty", "docs.tgz", "cut.tgz"}) {
    CHECK(findings(shop.audit(path, "x86_64")) == "unreadable");
  }
  CHECK_THROWS_AS(shop.audit("absent", "x86_64"), UsageError);
}

TEST_CASE("files with no machine code are said to be unchecked") {
  const Workshop shop;
  shop.write("a.c", "int main() {}");
  shop.run(
      "gcc -flto -c a.c -o gcc.o; clang -flto -c a.c -o clang.o; gcc -g a.c -o a; objcopy --only-keep-debug "
      "a debug; ar rc none.a");
  for (const auto* path : {"gcc.o", "clang.o", "debug", "none.a"})
    CHECK(notes(shop.audit(path, "x86_64")) == "unchecked");
}

TEST_CASE("a truncated or corrupt file gets a message, never a crash") {
  const auto [target, tools, flags] = GENERATE(table<std::string, std::string, std::string>(
      {{"x86_64", "x86_64-linux-gnu", "-mavx2"},
       {"aarch64", "aarch64-linux-gnu", "-march=armv8.1-a"},
       {"armv6", "arm-linux-gnueabihf", "-march=armv7-a -mthumb"},
       {"s390x", "s390x-linux-gnu", "-march=z15"},
       {"ppc64le", "powerpc64le-linux-gnu", "-mcpu=power9"},
       {"riscv64", "riscv64-linux-gnu", "-march=rv64gc_zba"}}));
  const Workshop shop;
  shop.write("a.c", R"(extern int getauxval(int), n[8];
    static int add(void) { for (int i = 0; i < 8; ++i) n[i] *= 3; return __sync_fetch_and_add(n, 1); }
    static void* pick(void) { return add; }
    int picked(void) __attribute__((ifunc("pick")));
    int tested(void) { return getauxval(16) & 256 ? add() : picked(); })");
  shop.run(
      "clang --target=$1 $2 -O2 -fPIC -c a.c; echo 'V1 {*;};' >map; ar rcs a.a a.o;"
      "$1-ld -s -shared -z noseparate-code -z norelro --version-script map a.o -o a.so",
      {tools, flags});
  std::mt19937 random(3);
  const auto rounds = std::stoul(environment("ROOTSMITH_TEST_ROUNDS").value_or("150"));
  for (const auto* name : {"a.so", "a.a"}) {
    const auto whole = read_file(shop.folder / name);
    const auto audit_bytes = [&, system = target](const std::string& bytes) {
      tree::MemoryContents contents;
      tree::Tree tree;
      tree.put("file", tree::Entry::file(contents.add_text(bytes)));
      return audit::audit_tree(tree, contents, policy_for(system), 1);
    };
    for (std::size_t size = 9; size < whole.size(); size += whole.size() / 41) {
      CAPTURE(name, size);
      CHECK(findings(audit_bytes(whole.substr(0, size))) == "unreadable");
    }
    std::size_t refused = 0;
    for (std::size_t round = 0; round < rounds; ++round) {
      auto bytes = whole;
      for (int i = 0; i < 6; ++i)
        bytes[8 + random() % (bytes.size() - 8)] = static_cast<char>(i % 2 != 0 ? random() : 255);
      refused += audit_bytes(bytes).text(true).find("[unreadable]") != std::string::npos ? 1 : 0;
    }
    CHECK(refused > 0);
  }
}

}  // namespace
}  // namespace rootsmith::test
