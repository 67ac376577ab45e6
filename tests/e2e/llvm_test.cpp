#include <fmt/format.h>

#include "pipeline.hpp"
#include "workspace.hpp"

namespace rootsmith::test {
namespace {

TEST_CASE_METHOD(Pipeline, "run tries a command in each image of a matrix, and prints a table") {
  write_file(folder / "rows.yaml", "schema: 1\n" + busybox_rootfs() + "matrix: [{name: one}, {name: two}]\n");
  const auto result = run({"run", "rows.yaml", "--", "sh", "-c", "[ $ROOTSMITH_NAME = two ] || exit 3"});
  CHECK(result.status == 1);
  CHECK(result.out == "NAME  RESULT\none   exit status 3\ntwo   ok\n");
}

TEST_CASE_METHOD(Workspace, "Clang alone passes its trial, and its builtins complete a GPU kernel",
                 "[.full]") {
  must({"build", "centos7-aarch64-llvm", "--locked", "--only", "toolchain"});
  CHECK(manifest("centos7-aarch64-llvm")["toolchain"]["llvm"]["features"]["thin-lto"] == true);
  write("kernel.c", R"(
    #ifdef __NVPTX__
    __attribute__((nvptx_kernel))
    #else
    __attribute__((amdgpu_kernel, visibility("protected")))
    #endif
    void kernel(__int128* whole, _Complex double* complex) {
      whole[0] = whole[1] / whole[2];
      complex[0] = complex[1] * complex[2];
    })");
  CHECK(with_toolchain(*this, unpack_toolchain("centos7-aarch64-llvm"), R"x(
    for gpu in amdgcn-amd-amdhsa:gfx90a nvptx64-nvidia-cuda:sm_90; do
      triple=${gpu%:*}
      clang --target=$triple -nogpulib -O2 -flto -c kernel.c
      llvm-nm -uj kernel.o
      llvm-link --only-needed kernel.o "$TOP"/lib/clang/*/lib/$triple/libclang_rt.builtins.a -o linked.bc
      llc -mcpu=${gpu#*:} linked.bc -o linked.s
      llvm-nm -uj linked.bc
      (! grep -E '^\.extern|__divti3@' linked.s)
    done)x") == "__muldc3\n__muldc3\n");
}

TEST_CASE_METHOD(Workspace, "the builtins give the right results on an NVIDIA GPU", "[.gpu]") {
  CHECK(with_toolchain(*this, installed_toolchain("centos7-aarch64-llvm"),
                       R"x(cp "$ROOTSMITH_DATA"/tests/e2e/gpu/* .
    clang --target=nvptx64-nvidia-cuda -nogpulib -O2 -flto -c kernel.c
    llvm-link --only-needed kernel.o "$TOP"/lib/clang/*/lib/nvptx64-nvidia-cuda/libclang_rt.builtins.a -o linked.bc
    llc -mcpu=sm_70 linked.bc -o kernel.ptx
    $CC_FOR_BUILD compare.c -o compare; ./compare)x") == "1536 of 1536 agree\n");
}

TEST_CASE_METHOD(Workspace, "Clang passes its trial beside each GCC, on that GCC's runtime", "[.full]") {
  const auto name = GENERATE(from_range(toolchains_under_test()));
  write_spec("both", "extends: " + name + "\nrootfs: null\nimage: null\nllvm: {version: 19}");
  must({"build", "both.yaml", "--only", "toolchain"});
  const auto llvm = manifest("both")["toolchain"]["llvm"];
  CHECK(llvm["runtimes"] == "gcc");
  CHECK(llvm["features"]["thin-lto"] == true);
  prove_toolchain("both");
}

constexpr auto prints_triples = R"(
  #if __has_include(<llvm/TargetParser/Host.h>)
  #include <llvm/TargetParser/Host.h>
  #else
  #include <llvm/Support/Host.h>
  #endif
  #include <cstdio>
  int main() {
    std::printf("%s %s\n", llvm::sys::getProcessTriple().c_str(), llvm::sys::getDefaultTargetTriple().c_str());
  })";

// Builds a spec's library "llvm", and runs a program that asks it for its triples.
std::string triples_in_library(const Workspace& workspace, const std::string& spec) {
  workspace.must({"build", spec, "--only", "toolchain,library"});
  const auto name = fs::path(spec).stem().string();
  workspace.write("triples.cc", prints_triples);
  return with_toolchain(workspace, workspace.unpack_toolchain(name),
                        "tar xf out/" + name + R"(-library-llvm.tar.zst
    $CXX -Iusr/include triples.cc usr/lib*/libLLVM.so -Wl,-rpath,'$ORIGIN/usr/lib:$ORIGIN/usr/lib64' -o triples
    $T-run ./triples)");
}

TEST_CASE_METHOD(Workspace, "a part of LLVM is cross-built with LTO, and knows the spec's triple",
                 "[.full]") {
  write_spec("part", R"(extends: centos7-aarch64-prebuilt
libraries:
  - name: llvm
    build: llvm
    llvm: {version: 9, lto: true, components: [LLVM, llvm-headers]}
    flags: [-DLLVM_DYLIB_COMPONENTS=support]
    into: tarball)");
  CHECK(triples_in_library(*this, "part.yaml") == "aarch64-unknown-linux-gnu aarch64-unknown-linux-gnu\n");
}

TEST_CASE_METHOD(Workspace, "the ARM libLLVM passes its audit, and knows the spec's triple", "[.full]") {
  CHECK(triples_in_library(*this, "debian12-armv7-libllvm") ==
        "armv7l-unknown-linux-gnueabihf armv7l-unknown-linux-gnueabihf\n");
}

TEST_CASE_METHOD(Workspace, "a part of LLVM is built for the host, to compile for the target", "[.full]") {
  const auto [version, part] =
      GENERATE(table<std::string, std::string>({{"9", "support"}, {"19", "targetparser"}}));
  write_spec("host", fmt::format(R"(extends: centos7-aarch64-prebuilt
libraries:
  - name: llvm
    build: llvm
    llvm:
      version: {}
      runs_on: host
      projects: [clang, lld, polly]
      assertions: true
      components: [LLVM, llvm-headers]
    flags: [-DLLVM_DYLIB_COMPONENTS={}]
    into: tarball)",
                                 version, part));
  must({"build", "host.yaml", "--only", "library"});
  write("triples.cc", prints_triples);
  CHECK(sh(R"(tar xf out/host-library-llvm.tar.zst
    rootsmith audit --target x86_64 --glibc 2.17 usr/lib >&2
    nm -Duj usr/lib/libLLVM.so | grep -o ^__assert_fail
    g++ -Iusr/include triples.cc usr/lib/libLLVM.so -Wl,-rpath,"$PWD/usr/lib" && ./a.out)") ==
        "__assert_fail\nx86_64-unknown-linux-gnu aarch64-unknown-linux-gnu\n");
}

TEST_CASE_METHOD(Workspace, "in each development image, a program links LLVM and runs what it compiles",
                 "[.full]") {
  const std::string version = GENERATE("3.8", "3.9", "12", "19", "22");
  write("jit.cc", R"(
    #include <llvm-c/Core.h>
    #include <llvm-c/ExecutionEngine.h>
    #include <llvm/IR/Module.h>
    #include <cstdio>
    int main() {
      LLVMLinkInMCJIT(); LLVMInitializeNativeTarget(); LLVMInitializeNativeAsmPrinter();
      auto context = LLVMContextCreate();
      auto module = LLVMModuleCreateWithNameInContext("jit", context);
      auto number = LLVMInt32TypeInContext(context);
      auto square = LLVMAddFunction(module, "square", LLVMFunctionType(number, &number, 1, 0));
      auto builder = LLVMCreateBuilderInContext(context);
      LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, square, ""));
      LLVMBuildRet(builder, LLVMBuildMul(builder, LLVMGetParam(square, 0), LLVMGetParam(square, 0), ""));
      // A std::string from the library shows whether both sides have one string ABI.
      const std::string name = llvm::unwrap(module)->getModuleIdentifier();
      LLVMExecutionEngineRef engine;
      char* error;
      if (LLVMCreateMCJITCompilerForModule(&engine, module, nullptr, 0, &error)) return 1;
      std::printf("%s %d\n", name.c_str(), ((int (*)(int))LLVMGetFunctionAddress(engine, "square"))(7));
    })");
  const auto name = "llvm-" + version + "-dev";
  must({"build", name, "--locked", "--only", "image"});
  const auto offers = manifest(name)["llvm_sdk"];
  REQUIRE(offers["static"] == true);
  for (const std::string kind : {"static", "shared"}) {
    if (offers[kind] == false) continue;
    const auto link = version == "3.8" ? "" : "--link-" + kind;
    const auto script = "g++ $(llvm-config --cxxflags) $CXXFLAGS -w jit.cc $(llvm-config " + link +
                        " --ldflags --libs --system-libs); ./a.out";
    CHECK(must({"run", name, "--", "sh", "-ec", script}).out == "jit 49\n");
  }
}

}  // namespace
}  // namespace rootsmith::test
