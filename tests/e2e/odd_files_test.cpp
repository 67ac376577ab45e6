// These cases compare the audit with real loaders, on files that are damaged, edited by tools, or hard to
// load.
#include <elf.h>
#include <fmt/format.h>

#include <catch2/catch.hpp>
#include <cstring>

#include "real_loaders.hpp"

namespace rootsmith::test {
namespace {

// `library FLAGS` and `program FLAGS` link the two files of a set from library.c and program.c.
std::string tools_for(const RealLoader& loader) {
  return fmt::format("LOADER={} LIBC='{}'\n", loader.path, loader.libraries) +
         R"sh(TOP=$PWD LIBC=${LIBC/.\//$PWD/}
    link() { gcc -O1 -w -nostdlib -fno-stack-protector -Wl,--no-as-needed "$@" $LIBC; }
    library() { link -shared -fPIC $TOP/library.c -Wl,-soname,liba.so,--version-script,$TOP/map -o lib/liba.so "$@"; }
    start_up() { link $TOP/start.s -Wl,-z,noexecstack,--dynamic-linker,$LOADER -o bin/app "$@"; }
    program() { start_up $TOP/program.c -Wl,-rpath,'$ORIGIN/../lib' -Llib -la "$@"; }
    start() { mkdir -p $TOP/sets/$1/{bin,lib}; cd $TOP/sets/$1; }
    rm -rf sets
  )sh";
}

struct TwoFiles : Workspace {
  TwoFiles() {
    write("map", "V_1 { answer; number; }; V_2 { global: later; local: *; };");
    write("library.c", R"(int getpid(void);
      int number = 1;
      static int ready, *volatile at = &ready;
      static __thread int own __attribute__((tls_model("initial-exec"))) = 2;
      __attribute__((constructor)) static void prepare(void) { *at = 1; }
      int answer(void) { return getpid() > 0 ? ready + own++ : 0; }
      int later(void) { return number; })");
    write("program.c", R"(extern int number;
      int answer(void), later(void);
      int main(void) { number = 4; return answer() + later() != 7; })");
    write("start.s", R"(.globl _start
      _start: mov %rdx, %r9; pop %rsi; mov %rsp, %rdx; and $-16, %rsp; push %rax; push %rsp
      xor %r8d, %r8d; xor %ecx, %ecx; lea main(%rip), %rdi; call __libc_start_main@PLT
    )");
  }

  void check_each(const RealLoader& loader, std::size_t count) const {
    const auto said = loader.start_each();
    const auto findings = loader.audit_each(loader.root);
    CHECK(said.size() == count);
    for (const auto& [set, outcome] : said) {
      CAPTURE(loader.root, set, outcome, findings.at(set));
      CHECK(findings.at(set).empty() == (outcome == "0"));
    }
  }
};

struct Field {
  std::string name;
  std::size_t offset;
  std::size_t size;
};

template <typename Record>
Record record_at(const std::string& bytes, std::size_t offset) {
  Record record;
  std::memcpy(&record, bytes.data() + offset, sizeof record);
  return record;
}

// Lists each field of the headers and tables that a loader reads, except for symbols' values and addends.
std::vector<Field> fields_of(const std::string& bytes) {
  std::vector<Field> fields;
  // A negative size marks bytes to skip. Segments and dynamic entries are named by their type, in hex.
  const auto add = [&](const std::string& table, std::size_t start, std::size_t size,
                       std::vector<int> sizes) {
    for (std::size_t at = start, row = 0; at < start + size; ++row) {
      const bool has_type = table == "segment" || table.starts_with("dynamic");
      const auto type = has_type ? fmt::format("={:x}", record_at<std::uint32_t>(bytes, at)) : "";
      for (std::size_t column = 0; column < sizes.size(); at += std::abs(sizes[column++])) {
        if (sizes[column] > 0)
          fields.push_back({fmt::format("{}.{}{}.{}", table, row, type, column), at,
                            static_cast<std::size_t>(sizes[column])});
      }
    }
  };
  const auto header = record_at<Elf64_Ehdr>(bytes, 0);
  add("header", 0, sizeof header, {-4, 1, 1, 1, 1, 1, 7, 2, 2, 4, 8, 8, 8, 4, 2, 2, 2, 2, 2, 2});
  add("segment", header.e_phoff, header.e_phnum * sizeof(Elf64_Phdr), {4, 4, 8, 8, 8, 8, 8, 8});
  const std::map<std::uint32_t, std::pair<std::string, std::vector<int>>> tables{
      {SHT_DYNAMIC, {"dynamic", {8, 8}}},
      {SHT_GNU_HASH, {"gnu-hash", {4}}},
      {SHT_HASH, {"hash", {4}}},
      {SHT_GNU_versym, {"versions", {2}}},
      {SHT_GNU_verneed, {"needs", {4}}},
      {SHT_GNU_verdef, {"definitions", {4}}},
      {SHT_RELA, {"relocations", {8, 4, 4, -8}}},
      {SHT_DYNSYM, {"symbols", {4, 1, -1, 2, -16}}}};
  for (std::size_t i = 0; i < header.e_shnum; ++i) {
    const auto section = record_at<Elf64_Shdr>(bytes, header.e_shoff + i * sizeof(Elf64_Shdr));
    if (const auto table = tables.find(section.sh_type); table != tables.end())
      add(table->second.first + std::to_string(i), section.sh_offset, section.sh_size, table->second.second);
  }
  return fields;
}

// Makes two damaged copies of the set for each field of the file, each with a different wrong value.
void spoil_each_field(const fs::path& sets, const std::string& whole, const std::string& file) {
  const auto bytes = read_file(sets / whole / file);
  for (const auto& [name, offset, size] : fields_of(bytes)) {
    for (const char fill : {'\0', '\x71'}) {
      auto spoiled = bytes;
      if (spoiled.replace(offset, size, size, fill) == bytes) continue;
      const auto set = sets / fmt::format("{}-{}-{}-{:x}", whole, file.substr(0, 3), name, fill);
      fs::create_directories(set);
      fs::copy(sets / whole, set, fs::copy_options::recursive | fs::copy_options::create_hard_links);
      fs::remove(set / file);
      write_file(set / file, spoiled);
      fs::permissions(set / file, fs::perms::owner_all);
    }
  }
}

TEST_CASE_METHOD(TwoFiles, "no damaged header or table that stops a real loader gets past the audit",
                 "[.full]") {
  auto loaders = glibc_loaders(*this);
  loaders.push_back(musl_loaders(*this).back());
  for (const auto& loader : loaders) {
    sh(tools_for(loader) + R"(small=-Wl,-s,-z,noseparate-code
      start new; library $small; program $small
      start old; library $small,--hash-style=sysv; program $small,--hash-style=sysv -no-pie)");
    for (const auto* whole : {"new", "old"}) {
      for (const auto* file : {"bin/app", "lib/liba.so"}) spoil_each_field(folder / "sets", whole, file);
    }
    const auto findings = loader.audit_each(loader.root);
    const auto said = loader.start_each();
    std::size_t stopped = 0, refused = 0;
    for (const auto& [set, outcome] : said) {
      CAPTURE(loader.root, set, outcome, findings.at(set));
      refused += findings.at(set).empty() ? 0 : 1;
      // Status 1 means that the program ran but got the wrong sum. The audit need not catch that, because
      // damage can give a valid file that means something else.
      if (outcome == "0" || outcome == "1") continue;
      ++stopped;
      CHECK_FALSE(findings.at(set).empty());
    }
    for (const auto* whole : {"new", "old"}) CHECK(said.at(whole) + findings.at(whole) == "0");
    CHECK(stopped > said.size() / 4);
    // A loader survives some damage by luck, and the audit may refuse those files too.
    CHECK(refused < said.size() * 2 / 3);
  }
}

TEST_CASE_METHOD(TwoFiles, "files that tools have edited get the verdict of real loaders", "[.full]") {
  const Strings edits{
      ":",
      "strip $F",
      "llvm-strip --strip-sections $F",
      "objcopy -R .gnu.version $F",
      "objcopy -R .gnu.hash $F",
      "objcopy -R .comment -R .eh_frame -R .eh_frame_hdr $F",
      "patchelf --set-rpath '$ORIGIN/a/long/way/that/does/not/fit/where/the/old/one/was:$ORIGIN/../lib' $F",
      "patchelf --force-rpath --set-rpath '$ORIGIN/../lib:$ORIGIN/../other' $F; strip $F",
      "patchelf --add-needed liba.so $F; llvm-strip --strip-sections $F",
      "patchelf --add-needed liba.so $F; clear $F 40 8; clear $F 60 4",
      "patchelf --remove-rpath $F",
      "patchelf --remove-needed liba.so $F",
      "patchelf --remove-needed libc.so.6 --remove-needed libc.so $F",
      "patchelf --replace-needed liba.so libb.so $F; cp lib/liba.so lib/libb.so",
      "patchelf --replace-needed liba.so '$ORIGIN/../lib/liba.so' $F",
      "patchelf --clear-symbol-version getpid --clear-symbol-version later $F",
      "patchelf --no-default-lib $F",
      "patchelf --set-soname libb.so $F",
      "mv $F $F.1; mkdir $F.2; ln -s $(basename $F).$([[ $F = lib* ]] && echo 2 || echo 1) $F"};
  const Strings linkers{"", "-no-pie", "-fuse-ld=lld", "-fuse-ld=gold"};
  for (const auto& loader : all_loaders(*this)) {
    auto script =
        tools_for(loader) + "clear() { dd if=/dev/zero of=$1 bs=1 seek=$2 count=$3 conv=notrunc; }\n";
    for (std::size_t i = 0; i < linkers.size(); ++i) {
      script += fmt::format("start {0}; library {1}; program {2}\n", i, i == 1 ? "" : linkers[i], linkers[i]);
      for (std::size_t edit = 0; edit < edits.size(); ++edit) {
        for (const std::string file : {"bin/app", "lib/liba.so"})
          script += fmt::format("start {0}-{1}-{2}; cp -r ../{0}/. .; F={3}; {{ {4}; }} 2>/dev/null || :\n",
                                i, edit, file.substr(0, 3), file, edits[edit]);
      }
    }
    sh(script);
    check_each(loader, linkers.size() * (1 + edits.size() * 2));
  }
}

TEST_CASE_METHOD(Workspace,
                 "a derived glibc's stub passes by itself, and fails where a program would load it") {
  sh(R"(rootsmith build x86_64-linux-gnu.2.24 --only sysroot; mkdir root dist; tar xf out/*sysroot.tar.zst -C root
    cp -L $(find root -name libutil.so.1 ! -path '*glibc-base*' -print -quit) dist; rootsmith audit --system debian12 dist
    echo 'int main(void) {}' | gcc -xc - -xnone -Wl,--no-as-needed,-rpath,'$ORIGIN' dist/libutil.so.1 -o dist/app)");
  CHECK_THAT(call({"audit", "--system", "debian12", "dist"}).out, Catch::Contains("it is a stub"));
}

TEST_CASE_METHOD(TwoFiles, "what a file asks of its loader gets the verdict of real loaders") {
  write("ifunc.c", R"(static int plain(void) { return 0; }
    static void* pick(void) { return plain; }
    SCOPE int chosen(void) __attribute__((ifunc("pick")));
    int use(void) { return USE; })");
  write("use.c", "int NAME(void); int (*volatile kept)(void) = NAME;");
  write("tls.c", "__thread char room[SIZE]; char* first(void) { return room; }");
  write("open.c", "void* dlopen(const char*, int); int main(void) { return !dlopen(PATH, 2); }");
  for (const auto& loader : all_loaders(*this)) {
    sh(tools_for(loader) + R"x(opener() {
        start_up $TOP/open.c -DPATH="\"/sets/${PWD##*/}/bin/plug-in.so\"" \
          $([[ $LIBC = -L* ]] || echo ${LIBC%/*}/libdl.so.2)
      }
      start own-ifunc; library; program $TOP/ifunc.c -DSCOPE=static -DUSE='chosen()'
      start library-ifunc; library $TOP/ifunc.c -DSCOPE=static -DUSE='chosen()'; program
      for use in chosen use; do
        start exported-ifunc-$use; library; link -shared -fPIC $TOP/ifunc.c -DSCOPE= -DUSE=0 -o lib/libi.so
        program $TOP/use.c -DNAME=$use -li
      done
      start packed; library -Wl,-z,pack-relative-relocs; program
      start packed-by-lld; library -fuse-ld=lld -Wl,--pack-dyn-relocs=relr; program
      for name in open64 readdir64_r qsort_r statx getrandom __isoc23_strtol __sprintf_chk; do
        start plug-in-$name; opener
        gcc -shared -fPIC -nostdlib $TOP/use.c -w -DNAME=$name -o bin/plug-in.so
      done
      start unused-symbol; library -Wl,-u,nowhere; program -Wl,--allow-shlib-undefined
      for size in 8 1000 4000; do
        for model in initial-exec global-dynamic; do
          start tls-$size-$model; opener
          link -shared -fPIC $TOP/tls.c -DSIZE=$size -ftls-model=$model -o bin/plug-in.so
        done
        start tls-$size-needed; opener
        link -shared -fPIC $TOP/tls.c -DSIZE=$size -ftls-model=initial-exec -Wl,-soname,libt$size.so -o lib/libt$size.so
        link -shared lib/libt$size.so -Wl,-rpath,'$ORIGIN/../lib' -o bin/plug-in.so
      done)x");
    check_each(loader, 23);
  }
}

}  // namespace
}  // namespace rootsmith::test
