#include <catch2/catch.hpp>

#include "each_toolchain.hpp"

namespace rootsmith::test {
namespace {

const std::string unpack_project = shell_quote(ROOTSMITH_SOURCE_DIR "/tests/corpus/unpack");

std::string documented(const std::string& heading) { return block_of("build-systems.md", "## " + heading); }

// The toolchain is copied to "tools", because Autotools, cgo and Bazel cannot take a path with a space.
struct WithProject : EachToolchain {
  // Runs the script in the folder "project". Then the programs that `programs` names must pass the audit.
  std::string build(const std::string& script, const std::string& programs) const {
    INFO(name);
    sh(R"(mkdir -p project; cp -al "$1" tools)", {shipped_toolchain(name)});
    return sh("TOP=$PWD/tools; source tools/activate; T=$host_alias; cd project\n" + script +
                  "\nrootsmith audit --spec \"$1\" " + programs + " >&2",
              {name});
  }
};

TEST_CASE_METHOD(WithProject, "a libtool project passes its tests after activate alone") {
  CHECK(build(unpack_project + " libmd .; {\n" + documented("Autotools") + "} | grep -E '^# (PASS|FAIL)'",
              "src/.libs/libmd.so") == "# PASS:  6\n# FAIL:  0\n");
  proves("build systems", "Autotools");
}

TEST_CASE_METHOD(WithProject, "so does a Meson project whose tests start from a script") {
  CHECK(build(unpack_project + " inih .; {\n" + documented("Meson") + "} | grep -E '^(Ok|Fail):' | tr -d ' '",
              "build/tests/unittest_multi") == "Ok:16\nFail:0\n");
  proves("build systems", "Meson");
}

TEST_CASE_METHOD(EachArm64Gcc, "that project passes them in the image too, from a login shell") {
  sh(unpack_project + " inih .");
  CHECK(must({"run", name, "--", "bash", "-lec",
              "{\n" + documented("Meson") + "} | grep -E '^(Ok|Fail):' | tr -d ' '"})
            .out == "Ok:16\nFail:0\n");
}

TEST_CASE_METHOD(EachArm64Gcc, "the image can bootstrap a project that has no configure script", "[.full]") {
  sh(unpack_project + " libyaml .");
  CHECK(must({"run", name, "--", "bash", "-ec",
              "{ ./bootstrap; ./configure; } >&2; make check | grep '^# PASS'; type -P file xz zstd | wc -l"})
            .out == "# PASS:  2\n3\n");
}

TEST_CASE_METHOD(WithProject, "so does a project with a configure script of its own") {
  CHECK_THAT(build(unpack_project + " zlib .; ./configure --static; $T-run make test", "example"),
             Catch::Contains("*** zlib test OK ***"));
}

TEST_CASE_METHOD(WithProject, "and a CMake project for C++20") {
  write("project/main.cc", "#include <span>\nint main() { return std::span<int>().size(); }");
  write("project/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.20)\nproject(it CXX)\nset(CMAKE_CXX_STANDARD 20)\n"
        "add_executable(it main.cc)\nenable_testing()\nadd_test(NAME it COMMAND ./it)\n");
  CHECK_THAT(build(documented("CMake"), "build/it"), Catch::Contains("0 tests failed out of 1"));
  proves("build systems", "CMake");
}

TEST_CASE_METHOD(WithProject, "and a makefile, which also builds a program for the host") {
  write("project/maker.c",
        "#include <stdio.h>\nint main() { puts(\"int puts(const char*); int main() { puts(\\\"made\\\"); "
        "}\"); }");
  write("project/Makefile",
        "it: it.c\nit.c: maker.c\n\t$(CC_FOR_BUILD) maker.c -o maker\n\t./maker >it.c\ncheck: it\n\t./it\n");
  CHECK_THAT(build(documented("Make"), "it"), Catch::EndsWith("\nmade\n"));
  proves("build systems", "make");
}

TEST_CASE_METHOD(WithProject, "and a Go module with C code") {
  write("project/go.mod", "module it\ngo 1.19\n");
  write("project/main.go",
        "package main\n// int answer(void) { return 42; }\nimport \"C\"\nfunc answer() int { return "
        "int(C.answer()) }\nfunc main() { println(answer()) }\n");
  write("project/main_test.go",
        "package main\nimport \"testing\"\nfunc TestIt(t *testing.T) { if answer() != 42 { t.Fail() } }\n");
  CHECK_THAT(build("export GOCACHE=" + shell_quote(shared_store().string() + "-clients/go") + "\n" +
                       documented("Go") + "$T-run ./it 2>&1",
                   "it"),
             Catch::StartsWith("ok") && Catch::EndsWith("\n42\n"));
  proves("build systems", "Go");
}

TEST_CASE_METHOD(EachToolchain, "deactivate leaves the shell as it was, also after two activations") {
  const std::string program = GENERATE("bash", "zsh");
  write("script", R"x(export CC='my cc' CC_FOR_BUILD=mine CGO_CPPFLAGS=-DMINE
    deactivate() { echo outer; }
    env | sort >before
    source "$1/activate"; source "$1/activate"
    echo "$CC_FOR_BUILD ${CGO_CPPFLAGS%%=*}"
    deactivate
    env | sort | diff before -
    deactivate)x");
  CHECK(sh(program + R"( -eu script "$1")", {shipped_toolchain(name)}) ==
        "mine -DMINE -DROOTSMITH_TARGET\nouter\n");
}

TEST_CASE_METHOD(EachArm64Gcc, "ccache tells two toolchains apart that differ only in their CPU", "[.full]") {
  write("add.c", "int add(int* to) { return __sync_add_and_fetch(to, 1); }");
  CHECK(sh(R"x(export CCACHE_DIR=$PWD/cache
    for toolchain in "$1" "$2" "$1"; do
      source "$toolchain/activate"
      ccache $CC -O2 -c add.c
      $host_alias-objdump -d add.o | grep -c 'ldaddal' || true
    done
    ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { hits += $2 } END { print hits }')x",
           {on_debian("armv8.1-a"), on_debian("armv8-a")}) == "1\n0\n1\n1\n");
}

struct WithClients : EachArm64Gcc {
  // The programs must pass the audit, and the first is run.
  std::string build(const std::string& packages, const std::string& script,
                    const std::string& program) const {
    return sh(with_clients(packages) + R"(cp -al "$2" tools; TOP=$PWD/tools; cd project; {
      )" + script +
                  "\n} >&2\nrootsmith audit --spec \"$1\" " + program + " >&2; $TOP/bin/*-run " + program,
              {name, shipped_toolchain(name)});
  }
};

TEST_CASE_METHOD(WithClients,
                 "Cargo compiles a crate's C code for the target, and a build script's for the host",
                 "[.full]") {
  // The cc crate's optional dependency is removed, so that Cargo needs no index.
  sh("cp -r /usr/share/cargo/registry/cc-1* cc; sed -i '/^\\[dependencies/,$d' cc/Cargo.toml");
  const std::string uses_cc = "[build-dependencies]\ncc = {path = '" + (folder / "cc").string() + "'}\n";
  const std::string compiles = "cc::Build::new().file(\"libc.c\").compile(\"own\");";
  for (const std::string crate : {"project", "helper"}) {
    write(crate + "/libc.c", "#include <features.h>\nint minor(void) { return __GLIBC_MINOR__; }");
    write(crate + "/Cargo.toml", "[package]\nname = '" + crate + "'\nversion = '1.0.0'\nedition = '2021'\n" +
                                     uses_cc + (crate == "project" ? "helper = {path = '../helper'}\n" : ""));
  }
  const std::string minor =
      "extern \"C\" { fn minor() -> i32; }\npub fn libc() -> i32 { unsafe { minor() } }\n";
  write("helper/build.rs", "fn main() { " + compiles + " }");
  write("helper/src/lib.rs", minor);
  write("project/build.rs", "fn main() { assert!(helper::libc() > 17); " + compiles + " }");
  write("project/src/main.rs",
        minor + "fn main() { println!(\"{}\", libc()); }\n#[test] fn old() { assert_eq!(libc(), 17); }");
  const auto script = GENERATE("source $TOP/activate\n" + documented("Cargo"),
                               std::string("cargo --config $TOP/cargo/config.toml build --release"));
  CHECK(build("rust=1.94 rust-std-aarch64-unknown-linux-gnu=1.94",
              "export CARGO_HOME=$PWD/home CARGO_NET_OFFLINE=true\n" + script,
              "target/aarch64-unknown-linux-gnu/release/project") == "17\n");
  proves("build systems", "Cargo");
}

constexpr auto says_its_libc = "#include <iostream>\nint main() { std::cout << __GLIBC_MINOR__ << '\\n'; }";

TEST_CASE_METHOD(Workspace, "a CMake that looks for C++ modules builds with Clang", "[.full]") {
  write("main.cc", says_its_libc);
  write("CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.28)\nproject(it CXX)\nset(CMAKE_CXX_STANDARD "
        "20)\nadd_executable(it main.cc)\n");
  CHECK(sh(with_clients("cmake=3.31") +
           R"(rootsmith install armv7-linux-gnueabihf.2.13 tools >&2; source tools/activate
    { cmake -B build -G Ninja; ninja -C build; } >&2; $host_alias-run build/it)") == "13\n");
}

TEST_CASE_METHOD(WithClients, "Conan builds with the toolchain's profile", "[.full]") {
  write("project/main.cc", says_its_libc);
  write("project/CMakeLists.txt",
        "cmake_minimum_required(VERSION 3.20)\nproject(it CXX)\nadd_executable(it main.cc)\n");
  write("project/conanfile.py", R"(from conan import ConanFile
from conan.tools.cmake import CMake
class It(ConanFile):
    settings = "os", "arch", "compiler", "build_type"
    generators = "CMakeToolchain"
    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()
)");
  CHECK(build("conan=2.26",
              "export CONAN_HOME=$PWD/../home; conan profile detect; conan remote disable '*'\n" +
                  documented("Conan"),
              "./it") == "17\n");
  proves("build systems", "Conan 2.26");
}

struct WithBazel : WithClients {
  WithBazel() {
    write("project/main.cc", says_its_libc);
    write("project/BUILD",
          "load('@rules_cc//cc:defs.bzl', 'cc_binary', 'cc_test')\n"
          "cc_binary(name = 'it', srcs = ['main.cc'])\ncc_test(name = 'test', srcs = ['main.cc'])\n");
  }

  const std::string set_up = "export HOME=$PWD/../home LD_LIBRARY_PATH=$CLIENTS/lib\n";
  const std::string with_modules = set_up + shell_quote(ROOTSMITH_SOURCE_DIR "/tests/e2e/bazel-offline") +
                                   R"( $CLIENTS/bin/bazel-real $TOP/bazel/MODULE.bazel ../registry >.bazelrc
      echo 'bazel_dep(name = "rules_cc", version = "0.0.9")' >MODULE.bazel
  )";
};

TEST_CASE_METHOD(WithBazel, "Bazel 7 builds and tests with the toolchain as a module", "[.full]") {
  CHECK(build("bazel=7.7.1", with_modules + "echo startup --batch >>.bazelrc\n" + documented("Bazel"),
              "bazel-bin/it") == "17\n");
  proves("build systems", "Bazel 7.7");
}

TEST_CASE_METHOD(WithBazel, "so does Bazel 8", "[.full]") {
  // Installing Bazel by its URL skips its Java tools, which not every mirror has.
  const std::string install = R"sh([[ -x $CLIENTS/bin/bazel ]] || micromamba install -qy -p "$CLIENTS" \
    "$(micromamba search --override-channels -c conda-forge bazel=8.7.0 | awk '$1 == "URL" { print $2 }')"
  )sh";
  CHECK(build("libgrpc=1.78 libprotobuf=6.33.5 openjdk", install + with_modules + documented("Bazel"),
              "bazel-bin/it") == "17\n");
  proves("build systems", "Bazel 8.7");
}

TEST_CASE_METHOD(WithBazel, "Bazel 9, which has no rules for C++ built in, loads and picks the toolchain",
                 "[.full]") {
  // Debian's rules_cc is too old for Bazel 9. These stand-ins compile with the driver that the toolchain
  // names.
  write("rules/defs.bzl", R"(
_type = "@bazel_tools//tools/cpp:toolchain_type"
_toolchain = rule(lambda ctx: [platform_common.ToolchainInfo(files = ctx.files.files)], attrs = {"files": attr.label()})
def cc_toolchain(name, compiler_files, **_): _toolchain(name = name, files = compiler_files)

def _compile(ctx):
    driver = [file for file in ctx.toolchains[_type].files if file.path.endswith("-g++")][0]
    out = ctx.outputs.executable
    ctx.actions.run(outputs = [out], inputs = ctx.files.srcs, executable = driver, use_default_shell_env = True,
                    arguments = [ctx.files.srcs[0].path, "-o", out.path])
cc_binary = rule(_compile, executable = True, attrs = {"srcs": attr.label_list(allow_files = True)}, toolchains = [_type])
cc_test = rule(_compile, test = True, attrs = {"srcs": attr.label_list(allow_files = True)}, toolchains = [_type])
)");
  const std::string nothing = "(name, **_): native.filegroup(name = name)\n";
  write("rules/BUILD", "");
  write("rules/cc_library.bzl", "def cc_library" + nothing);
  write("rules/private/toolchain/BUILD", "");
  write("rules/private/toolchain/unix_cc_toolchain_config.bzl", "def cc_toolchain_config" + nothing);
  CHECK(build("bazel=9.0.0",
              with_modules +
                  "rm -r ../registry/rules_cc/cc; mv ../rules ../registry/rules_cc/cc\n"
                  "echo build --extra_toolchains=@rootsmith//:tests >>.bazelrc\n" +
                  documented("Bazel"),
              "bazel-bin/it") == "17\n");
}

TEST_CASE_METHOD(WithBazel, "Bazel 7 takes the toolchain with only a WORKSPACE too", "[.full]") {
  write("project/WORKSPACE", "");
  // Debian's copies of the rules and an empty stand-in for rules_python keep Bazel from downloading anything.
  write("python/WORKSPACE", "");
  write("python/python/BUILD", "");
  write("python/python/defs.bzl", "def py_binary(**_): pass\npy_library = py_binary\npy_test = py_binary\n");
  write("project/.bazelrc", "startup --batch --output_base=" + (folder / "output").string() +
                                "\ncommon --noenable_bzlmod --repository_disable_download\n"
                                "common --override_repository=bazel_skylib=/usr/share/bazel/tools/skylib\n"
                                "common --override_repository=rules_cc=/usr/share/bazel/rules/cc\n"
                                "common --override_repository=rules_python=" +
                                (folder / "python").string() + "\n");
  CHECK(build("bazel=7.7.1",
              set_up + replace_all(documented("Bazel"), "--override_module", "--override_repository"),
              "bazel-bin/it") == "17\n");
}

}  // namespace
}  // namespace rootsmith::test
