#include <catch2/catch.hpp>

#include "base/pattern.hpp"
#include "workspace.hpp"

// Debian 12 has no assembler for LoongArch, so these cases take rootsmith's own toolchains.
namespace rootsmith::test {
namespace {

// The features that an instruction needs, by its name.
std::string features_for(const std::string& name) {
  static const std::pair<Pattern, std::string> rules[]{{Pattern("^v"), "lsx"},
                                                       {Pattern("^xv"), "lasx"},
                                                       {Pattern("^x?v?f(recip|rsqrt)e\\."), "frecipe"},
                                                       {Pattern("^am(swap|add)(_db)?\\.[bh]"), "lam-bh"},
                                                       {Pattern("^amcas"), "lamcas"},
                                                       {Pattern("^sc\\.q"), "scq"},
                                                       {Pattern("^(llacq|screl)"), "llacq"}};
  // These widen a 128-bit register into a 256-bit one.
  if (name.starts_with("vext2xv")) return "lasx";
  Strings features;
  for (const auto& [pattern, feature] : rules) {
    if (pattern.match(name)) features.push_back(feature);
  }
  return join(features, " ");
}

TEST_CASE_METHOD(Workspace, "the audit knows what each of LLVM's LoongArch instructions needs", "[.full]") {
  // An opcode has at most 22 bits. Each instruction that LLVM knows goes into an object of its name.
  std::vector<std::uint32_t> words;
  for (std::uint32_t top = 0; top < 0x78000000 >> 10; ++top) words.push_back(top << 10 | 5 << 5 | 4);
  write("words", {reinterpret_cast<const char*>(words.data()), 4 * words.size()});
  write("all.s", ".incbin \"words\"\n");
  write("one.s", ".globl f\n.type f, @function\nf: .word 0x44434241\nret\n");
  const auto known = with_toolchain(*this, installed_toolchain("loongarch64-linux-musl"), R"(
    $CC -c all.s one.s
    llvm-objdump -d all.o | awk '$1 ~ /:$/ && NF > 5 && $6 !~ /</ && !seen[$6]++ { print $6, $5 $4 $3 $2 }')");
  const auto object = read_file(folder / "one.o");
  for (const auto& line : split(known, '\n')) {
    const auto parts = split(line, ' ');
    const auto word = static_cast<std::uint32_t>(std::stoul(parts[1], nullptr, 16));
    write("each/" + parts[0],
          replace_all(object, "ABCD", std::string(reinterpret_cast<const char*>(&word), 4)));
  }
  const auto files =
      Json::parse(call({"audit", "--target", "loongarch64-musl", "--json", "each"}).out)["files"];
  REQUIRE(files.size() > 1800);
  for (const auto& file : files) {
    const auto name = fs::path(file["path"].get<std::string>()).filename().string();
    Strings found;
    for (const auto& finding : file["findings"]) found.push_back(finding["subject"]);
    CAPTURE(name);
    CHECK(join(found, " ") == features_for(name));
  }
}

TEST_CASE_METHOD(Workspace, "the audit's verdict on a LoongArch program is that of a CPU with no vectors",
                 "[.full]") {
  const std::string target = GENERATE("loongarch64-linux-musl", "loongarch64-linux-gnu.2.36");
  write("fast.c", "void add(int* restrict a, int* b) { for (int i = 0; i < 64; ++i) a[i] += b[i]; }");
  write("main.c", R"(
    #include <locale.h>
    #include <sys/auxv.h>
    void add(int*, int*);
    int a[64], b[64];
    int main(int count, char** words) {
      if (!localeconv() || !getauxval(AT_PAGESZ)) return 1;
      if (TEST) add(a, b);
      return a[0];
    })");
  CHECK(with_toolchain(*this, installed_toolchain(target), R"x(
    ulimit -c 0
    try() {
      $CC -O2 $1 -c fast.c; $CC -O2 -static -s "-DTEST=$2" main.c fast.o -o program
      QEMU_CPU=la464,lsx=off,lasx=off $host_alias-run ./program 2>/dev/null && echo -n 'runs ' || echo -n 'dies '
      rootsmith audit --target $host_alias --json program |
        jq -r 'if any(.unchecked[]; .rule == "unproven") then "unproven" elif .passed then "passed" else "failed" end' || true
    }
    try -mno-lsx 1; try -mlsx 1; try -mlasx 'getauxval(AT_HWCAP) & 32'; try -mlasx 'getauxval(AT_HWCAP) & 8')x") ==
        "runs passed\ndies failed\nruns passed\ndies failed\n");
}

TEST_CASE_METHOD(Workspace, "Go's own vector code for LoongArch passes, as it runs on a CPU with none",
                 "[.full]") {
  write_spec("it", "extends: loongarch64-linux-musl\ntools: [go]");
  write("find.go", R"(package main
    import ("bytes"; "fmt")
    func main() { fmt.Println(bytes.IndexByte(append(make([]byte, 999), 1), 1)) })");
  must({"install", "it.yaml", "tools"});
  CHECK(with_toolchain(*this, folder / "tools", R"(
    GOCACHE=$PWD/cache go build -o find find.go
    rootsmith audit --strict --spec it.yaml find >&2
    QEMU_CPU=la464,lsx=off,lasx=off $host_alias-run ./find)") == "999\n");
}

}  // namespace
}  // namespace rootsmith::test
