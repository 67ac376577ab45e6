#include <fmt/format.h>
#include <catch2/catch.hpp>
#include <set>

#include "workspace.hpp"

namespace rootsmith::test {
namespace {

TEST_CASE_METHOD(Workspace, "a spec adds a tool and an architecture of its own, with no C++") {
  write("mine/targets/mips64el.yaml", R"(
schema: 1
triple: mips64el-unknown-linux-gnuabi64
names: {debian: mips64el, multiarch: mips64el-linux-gnuabi64, oci: mips64le}
elf: {machine: 8, bits: 64, endian: little, loader: /lib64/ld.so.1, page_size: 4096}
cpu: {levels: [mips64r2, octeon]}
qemu: {name: mips64el, newest: 5KEf}
glibc: {first: 2.2}
variables: {GREETING: hello from @CPU@})");
  write("greeter-1.2/greeter.c", "#include <stdio.h>\nint main(void) { puts(\"unpatched \" WORDS); }\n");
  const auto digest = sh("tar cf greeter.tar greeter-1.2; sha256sum greeter.tar").substr(0, 64);
  const auto source =
      "source: {url: 'file://" + (folder / "greeter.tar").string() + "', sha256: " + digest + "}";
  write("mine/recipes/greeter/recipe.yaml", "schema: 1\nlicence: MIT\nversions:\n  1.2: {" + source + R"(}
patches:
  - {file: fix.patch, from: 1, before: 2}
  - {file: unfit.patch, from: 1.5}
variables: {NAME: greeter}
steps:
  install:
    script: build.sh
    root: [build-root, build-compiler, {use: source, at: src}]
    files: [)" + shipped_path("recipes/common/source.sh").string() +
                                                R"(]
    environment: {CC: "/opt/build-compiler/bin/@BUILD@-gcc", PROGRAM: "@TRIPLE@-@NAME@", WORDS: "@GREETING@"})");
  write("mine/recipes/greeter/build.sh", R"(set -e; source /recipe/source.sh; prepare_source
    mkdir /out/bin; $CC "-DWORDS=\"$WORDS\"" ../src/greeter.c -o "/out/bin/$PROGRAM")");
  write("mine/recipes/greeter/fix.patch",
        "--- a/greeter.c\n+++ b/greeter.c\n@@ -2 +2 @@\n-int main(void) { puts(\"unpatched \" WORDS); "
        "}\n+int main(void) { puts(WORDS); }\n");
  write("mine/recipes/greeter/unfit.patch", "--- a/greeter.c\n+++ b/greeter.c\n@@ -1 +1 @@\n-other\n+text\n");
  const auto cross = replace_all(bookworm_repository, "}]", ", cross: true}]");
  const auto write_own = [&](const std::string& tool) {
    write_spec("own",
               "recipes: [mine/recipes]\ntargets: [mine/targets]\ntarget: {triple: mips64el, cpu: "
               "octeon}\ntools: [" +
                   tool + "]\nsysroot: {" + cross + ", packages: [libc6-dev-mips64el-cross]}");
    must({"build", "own.yaml"});
  };

  write_own("greeter");
  CHECK(sh(R"(tar xf out/own-toolchain.tar.zst; own/bin/mips64el-unknown-linux-gnuabi64-greeter
    readelf -h $(find own/*/sysroot -name crt1.o) | grep -om1 MIPS
    jq -r '.packages[] | select(.name == "greeter") | .versionInfo, .licenseDeclared' out/own.spdx.json)") ==
        "hello from octeon\nMIPS\n1.2\nMIT\n");
  write_own("{name: greeter, version: 1.7, settings: {NAME: other}, " + source + "}");
  CHECK(sh(R"(tar xf out/own-toolchain.tar.zst; own/bin/mips64el-unknown-linux-gnuabi64-other
    rm -r mine own.yaml own.lock; rootsmith reproduce out/own.manifest.json --use-cache | cut -d' ' -f1 | uniq)") ==
        "hello from octeon\ncached\n");
}

// Runs shipped scripts on their real sources and patches, up to their first make.
struct UntilMake : Workspace {
  Strings versions_of(const std::string& recipe) const {
    const auto versions =
        split(sh(R"(sed -n '/^versions:/,/^[a-z]/p' "$ROOTSMITH_DATA"/recipes/*/"$1/recipe.yaml" |
      awk -F'[ :]' '/^  [0-9]/ { version = $3 } /^    (package|source):/ { print version }')",
                 {recipe}),
              '\n');
    REQUIRE_FALSE(versions.empty());
    return versions;
  }

  // Returns the recipe keys that make a step run `script` and stop at its first make.
  std::string stopping(const std::string& name, const std::string& script) const {
    write("mine/" + name + "/stop.sh", "make() { test -s Makefile; touch /out/configured-" + name +
                                           "; exit; }\nsource /recipe/" +
                                           fs::path(script).filename().string());
    return "script: stop.sh, files+: [" + shipped_path("recipes/" + script).string() + "]";
  }

  void check_gnu_recipes() const;

  void check_llvm(const std::string& version) const {
    write("mine/llvm-project/recipe.yaml", "schema: 1\nextends: llvm-project\nsteps: {for-host: {" +
                                               stopping("llvm-project", "libraries/library/library.sh") +
                                               "}}");
    write_spec("it",
               "extends: centos7-aarch64-prebuilt\nrootfs: null\nimage: null\nrecipes: [mine]\n"
               "libraries: [{name: llvm, build: llvm, into: tarball, llvm: {runs_on: host, version: " +
                   version + "}}]");
    must({"build", "it.yaml", "--only", "library"});
    CHECK(sh("tar tf out/it-library-llvm.tar.zst | grep configured") == "configured-llvm-project\n");
  }
};

void UntilMake::check_gnu_recipes() const {
  // conda-forge's builds stand in for the libraries that the others need.
  write("mine/stand-ins/recipe.yaml", R"(
schema: 1
packages:
  repositories: [{type: conda, mirror: conda-forge}]
  packages: [gmp, mpfr, mpc]
  dependencies: false
steps: {install: {root: [{use: packages, at: opt/libraries}]}})");
  struct Tried {
    std::string recipe, step, script, configure;
  };
  Strings tools;
  std::set<std::string> expected;
  for (const auto& [recipe, step, script, configure] :
       {Tried{"gmp", "install", "common/host-library.sh"}, Tried{"mpfr", "install", "common/host-library.sh"},
        Tried{"mpc", "install", "common/host-library.sh"}, Tried{"isl", "install", "common/host-library.sh"},
        Tried{"binutils", "build", "tools/binutils/binutils.sh"},
        Tried{"gcc", "compiler", "compilers/gcc/gcc-compiler.sh", "--without-isl, --disable-multilib"}}) {
    for (const auto& version : versions_of(recipe)) {
      const auto name = recipe + "-" + replace_all(version, ".", "-");
      write("mine/" + name + "/recipe.yaml",
            fmt::format(
                "schema: 1\nextends: {0}\nsteps:\n  {1}: {{name: {2}, {3},\n"
                "    root: [build-root, build-compiler, stand-ins, {{use: source, at: src}}]}}\n{4}",
                recipe, step, name, stopping(name, script),
                step == "install" ? "" : "  install: {name: just " + name + ", root: [." + step + "]}"));
      tools.push_back(fmt::format("{{name: {}, version: {}, configure: [{}]}}", name, version, configure));
      expected.insert("configured-" + name);
    }
  }
  write_spec("it",
             "extends: debian11-s390x\nbinutils: null\ngcc: null\nrootfs: null\nimage: null\nrecipes: "
             "[mine]\ntools: [" +
                 join(tools, ", ") + "]");
  must({"build", "it.yaml", "--only", "toolchain"});
  CHECK(split(sh("tar tf out/it-toolchain.tar.zst | grep -o 'configured-.*'"), '\n') ==
        Strings(expected.begin(), expected.end()));
}

TEST_CASE_METHOD(UntilMake, "the patches apply, and each version of each GNU recipe configures", "[.full]") {
  check_gnu_recipes();
}

TEST_CASE_METHOD(UntilMake, "every LLVM from source configures", "[.full]") {
  for (const auto& version : versions_of("llvm-project")) check_llvm(version);
}

}  // namespace
}  // namespace rootsmith::test
