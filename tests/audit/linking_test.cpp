#include "audit/workshop.hpp"
#include "elf/records.hpp"
#include "tree/folder.hpp"
#include "tree/memory_contents.hpp"

namespace rootsmith::test {
namespace {

// Small libraries with glibc's and libstdc++'s names and versions: those of an old system and of a new one.
struct Systems : Workshop {
  Systems() {
    run(R"sh(library() {
      mkdir -p $1/usr/lib64
      echo "$3" >map
      grep -o '[a-z_]*;' map | sed -n 's/\(..*\);/void \1(void) {}/p' | gcc -xc - -shared -nostdlib -fPIC \
        -Wl,-soname,$2,--version-script,map -o $1/usr/lib64/$2
    }
    early='GLIBC_2.2.5 {first;}; GLIBC_2.9 {second;}; GLIBC_PRIVATE {inner;};'
    library old libc.so.6 "$early GLIBC_2.17 {third;};"
    library new libc.so.6 "$early GLIBC_2.17 {third; added;}; GLIBC_2.28 {fourth;};"
    library old libstdc++.so.6 'GLIBCXX_3.4.19 {plain;};'
    library new libstdc++.so.6 'GLIBCXX_3.4.19 {plain;}; GLIBCXX_3.4.30 {modern;};'
    library new libgcc_s.so.1 'GCC_3.0 {unwind;};')sh");
  }

  // Links the program "app", which calls these functions, on the new system.
  void link(const std::string& functions, const std::string& flags = "", const std::string& head = "") const {
    auto source = head + "\nvoid _start(void) {";
    for (const auto& name : split(functions, ' ')) source += "void " + name + "(void); " + name + "();";
    write("app.c", source + "}");
    run("gcc -nostdlib app.c -Wl,--as-needed new/usr/lib64/* $1 -o app", {flags});
  }

  audit::Policy old_system() {
    auto policy = policy_for("x86_64");
    policy.sysroot = {tree::read_folder(folder / "old", contents), &contents};
    return policy;
  }

  tree::MemoryContents contents;
};

TEST_CASE_METHOD(Systems, "of 2.2.5, 2.9 and 2.17, the newest is 2.17") {
  link("first second third");
  CHECK(audit("app", "x86_64", "2.17").files.at(0).glibc == "2.17");
  CHECK(audit("app", "x86_64", "2.17").passed());
  const auto report = audit("app", "x86_64", "2.12");
  CHECK(findings(report) == "glibc GLIBC_2.17");
  CHECK(report.files[0].findings.at(0).causes.at(0).symbol == "third");
}

TEST_CASE_METHOD(Systems, "packed relocations need 2.36, and GLIBC_PRIVATE has a message of its own") {
  run("echo 'int main() {}' | gcc -xc - -Wl,-z,pack-relative-relocs -o packed");
  const auto packed = audit("packed", "x86_64", "2.35");
  CHECK(findings(packed) == "glibc GLIBC_ABI_DT_RELR");
  CHECK(packed.files[0].glibc == "2.36");
  CHECK(audit("packed", "x86_64", "2.36").passed());
  link("inner");
  CHECK(findings(audit("app", "x86_64", "2.36")) == "glibc-private GLIBC_PRIVATE");
}

TEST_CASE_METHOD(Workshop, "tables of relocations that lie apart fail before glibc 2.23") {
  write("a.c", "void other(void); void* own = &own; void call(void) { other(); }");
  write("together.ld",
        "SECTIONS { .rel.dyn : { *(.rel.dyn) } .rel.plt : { *(.rel.plt) } } INSERT BEFORE .text;");
  run(R"(link='clang --target=armv7-linux-gnueabihf -fuse-ld=lld -nostdlib -shared -fPIC a.c'
    $link -o apart.so; $link -T together.ld -o together.so)");
  CHECK(findings(audit("apart.so", "armv7", "2.22")) == "relocations DT_JMPREL");
  CHECK(audit("apart.so", "armv7", "2.23").passed());
  CHECK(audit("together.so", "armv7", "2.13").passed());
}

TEST_CASE_METHOD(Systems, "a weak symbol that is too new fails, unless its version need is weak") {
  link("first fourth", "", "#pragma weak fourth");
  CHECK(findings(audit("app", "x86_64", "2.17")) == "glibc GLIBC_2.28");
  // The available linkers never mark a version as weak, so the flag is patched in. It follows the hash of the
  // version's name.
  auto bytes = read_file(folder / "app");
  bytes.at(bytes.find("\x88\x91\x96\x06") + 4) = 2;
  write("app", bytes);
  REQUIRE_THAT(run("readelf -V app"), Catch::Contains("GLIBC_2.28  Flags: WEAK"));
  CHECK(audit("app", "x86_64", "2.17").passed());
  CHECK(notes(audit("app", old_system())) == "weak-version GLIBC_2.28");
}

TEST_CASE_METHOD(Systems, "a sysroot judges by what it really exports") {
  link("third plain unwind");
  CHECK(findings(audit("app", old_system())) == passes);
  link("added fourth modern");
  CHECK(findings(audit("app", old_system())) ==
        "version GLIBCXX_3.4.30, version GLIBC_2.28, symbol added@GLIBC_2.17");
  run("echo 'void extra(void) {}' | gcc -xc - -shared -nostdlib -Wl,-soname,libextra.so -o new/libextra.so");
  link("extra", "new/libextra.so");
  CHECK(findings(audit("app", old_system())) == "library libextra.so");
}

TEST_CASE_METHOD(Systems, "a library that is shipped with the program counts") {
  link("first modern", "-Wl,-rpath,$ORIGIN/../lib");
  run("mkdir -p dist/{bin,lib}; cp app dist/bin; cp new/usr/lib64/libstdc++.so.6 dist/lib; tar czf dist.tgz "
      "dist");
  auto strict = policy_for("x86_64");
  strict.only_glibc = true;
  for (const auto* path : {"dist", "dist/bin/app", "dist.tgz"}) {
    CHECK(findings(audit(path, old_system())) == passes);
    CHECK(findings(audit(path, strict)) == passes);
  }
  CHECK(findings(audit("app", strict)) == "library libstdc++.so.6");
  run("cp old/usr/lib64/libstdc++.so.6 dist/lib");
  CHECK(findings(audit("dist", "x86_64")) == "version GLIBCXX_3.4.30");
}

TEST_CASE_METHOD(Systems, "the loader, run paths and the machine must be the target's") {
  link("first", "-Wl,-rpath,/home/ci/build:$ORIGIN:/usr/lib/app:lib,--dynamic-linker=/opt/ld.so");
  CHECK(findings(audit("app", "x86_64")) == "loader /opt/ld.so, run-path /home/ci/build, run-path lib");
  CHECK(findings(audit("app", "aarch64")) == "machine x86_64");
}

TEST_CASE("the kernel note is judged by the given version, or by the sysroot's headers") {
  const Workshop shop;
  shop.run("echo 'int main() {}' | gcc -xc - -o app");
  auto policy = policy_for("x86_64");
  policy.kernel = "3.2";
  CHECK(shop.audit("app", policy).passed());
  policy.kernel = "2.6.32";
  CHECK(findings(shop.audit("app", policy)) == "kernel 3.2.0");
  tree::MemoryContents contents;
  policy = policy_for("x86_64");
  policy.sysroot = {{}, &contents};
  policy.sysroot->tree.put("usr/include/linux/version.h",
                           tree::Entry::file(contents.add_text("#define LINUX_VERSION_CODE 132640\n")));
  CHECK_THAT(shop.audit("app", policy).text(),
             Catch::Contains("needs Linux 3.2.0, and the target has 2.6.32"));
}

TEST_CASE("small pages fail on aarch64, and soft floats on armhf") {
  const Workshop shop;
  shop.write("a.c", "float half(float x) { return x / 2; }");
  shop.run(R"(clang --target=aarch64-linux-gnu -c a.c
    for size in 4096 65536; do aarch64-linux-gnu-ld -shared -z max-page-size=$size a.o -o $size.so; done
    clang --target=armv7-linux-gnueabi -mfloat-abi=softfp -mfpu=vfpv3-d16 -c a.c -o soft.o)");
  CHECK(findings(shop.audit("4096.so", "aarch64", "2.17")) == "page-size 4096");
  CHECK(shop.audit("65536.so", "aarch64", "2.17").passed());
  CHECK(findings(shop.audit("soft.o", "armv7")) == "float-abi soft");
}

TEST_CASE("both classes in both byte orders are read as readelf reads them") {
  const auto [tools, assembler, linker] = GENERATE(
      table<std::string, std::string, std::string>({{"s390x-linux-gnu", "-m64", ""},
                                                    {"s390x-linux-gnu", "-m31", "-m elf_s390"},
                                                    {"arm-linux-gnueabihf", "-EB -march=armv7-a", "-EB"},
                                                    {"arm-linux-gnueabihf", "-march=armv7-a", ""},
                                                    {"aarch64-linux-gnu", "", ""}}));
  const Workshop shop;
  shop.write("c.s",
             ".data\n.globl one, two\n.type one, %object\n.type two, %object\none: .long 0\ntwo: .long 0\n");
  shop.write("map", "GLIBC_2.4 {one;}; GLIBC_2.28 {two;};");
  shop.write("a.s", (assembler == "-m31" ? ".data\n.long one, two\n" : ".data\n.dc.a one, two\n"));
  shop.run(
      "$1-as $2 c.s -o c.o; $1-ld $3 -shared -soname libc.so.6 --version-script map c.o -o c.so;"
      "$1-as $2 a.s -o a.o; $1-ld $3 -shared a.o c.so -o a.so",
      {tools, assembler, linker});
  const auto bytes = read_file(shop.folder / "a.so");
  const auto file = elf::read(bytes, elf::Detail::code);
  std::string ours = "ELF" + std::to_string(file.bits) + (file.big_endian ? "\nbig\n" : "\nlittle\n");
  for (const auto library : file.libraries) ours += std::string(library) + "\n";
  for (const auto& [index, version] : file.versions)
    ours += std::to_string(index) + " " + std::string(version.name) + "\n";
  if (elf::arm_attributes(file)[6] == 10) ours += "v7\n";
  CHECK(ours ==
        shop.run(
            R"(readelf -hd a.so | sed -En 's/.*Class: *//p; s/.* (\w+) endian/\1/p; s/.*NEEDED.*\[(.*)\]/\1/p'
    readelf -V a.so | sed -En 's/.*Name: (\S+) .*Version: (.*)/\2 \1/p' | sort
    readelf -A a.so | sed -n 's/.*Tag_CPU_arch: //p')"));
  if (assembler != "-m64") return;
  const auto report = shop.audit("a.so", "s390x", "2.17");
  CHECK(findings(report) == "glibc GLIBC_2.28");
}

TEST_CASE("a Go program needs the kernel that its release of Go does") {
  const Workshop shop;
  shop.write("a.go", "package main\nfunc main() {}\n");
  shop.run(R"(export GOCACHE=$PWD/cache GOPATH=$PWD/path CGO_ENABLED=0; go build -ldflags=-s -o built a.go)");
  const auto built = read_file(shop.folder / "built");
  const auto version_at = built.find("\xff Go buildinf:") + 32;
  const audit::Policy rhel6{.systems = {{target::Systems::shipped().at("rhel6")}}};
  for (const auto& [version, kernel] :
       std::vector<std::pair<std::string, std::string>>{{"go1.17.13", "2.6.23"},
                                                        {"go1.18", "2.6.32"},
                                                        {"go1.23.12", "2.6.32"},
                                                        {"go1.24rc1", "3.2.0"},
                                                        {"go1.24.0 X:boringcrypto", "3.2.0"},
                                                        {"devel go1.100-4d1c255f15", "3.2.0"}}) {
    auto bytes = built;
    bytes.replace(version_at, version.size() + 1, static_cast<char>(version.size()) + version);
    shop.write("app", bytes);
    // Zeroing e_shoff, e_shnum and e_shstrndx leaves the file without section headers.
    shop.write("bare", bytes.replace(40, 8, 8, '\0').replace(60, 4, 4, '\0'));
    for (const auto* name : {"app", "bare"}) {
      CAPTURE(version, name);
      const auto report = shop.audit(name, rhel6);
      CHECK(report.files.at(0).kernel == kernel);
      CHECK(findings(report).starts_with("kernel 3.2.0") == (kernel == "3.2.0"));
    }
  }
  CHECK_THAT(shop.audit("app", rhel6).text(), Catch::Contains("Go 1.100 needs that kernel"));
}

TEST_CASE("Go's need of a kernel follows its build settings, and is read from its older format too") {
  const Workshop shop;
  shop.write("a.S", R"(.globl _start; _start: ret
.section .go.buildinfo, "aw"
.ascii "\377 Go buildinf:\10"
#ifdef SETTING
.byte 2; .quad 0, 0; .ascii "\6go1.21\nbuild\t", SETTING, "\n"
#else
.byte 0; .quad 1f, 0; 1: .quad 2f, 6; 2: .ascii "go1.16"
#endif
)");
  for (const auto& [flag, kernel] :
       std::vector<std::pair<std::string, std::string>>{{"-DOLD", "2.6.23"},
                                                        {"-DSETTING=\"GOARM=7\"", "2.6.32"},
                                                        {"-DSETTING=\"GOARM=5\"", "3.1.0"},
                                                        {"-DSETTING=\"GOARCH=loong64\"", "5.19.0"}}) {
    shop.run("gcc -nostdlib -static $1 a.S -o app", {flag});
    CHECK(shop.audit("app", "x86_64").files.at(0).kernel == kernel);
  }
}

}  // namespace
}  // namespace rootsmith::test
