#pragma once

#include "base/json.hpp"
#include "recipe/variables.hpp"

// The keys of specs, targets and manifests that are named for one tool. No other code names a tool.
namespace rootsmith::recipe::spellings {

// A section of the spec that stands for an entry of `tools`, with the recipe's options as its keys.
struct Tool {
  const char* key;
  const char* help;
};
// In the toolchain's order. Each key is also its recipe's name.
inline constexpr Tool tools[]{{"binutils", "The assembler and linkers"},
                              {"gcc", "The compilers"},
                              {"llvm", "Clang, lld and LLVM's tools"},
                              {"gdb", "A cross gdb, and gdbserver"}};
inline constexpr auto how_to_get_a_compiler = "Add a 'gcc' or an 'llvm' section.";
inline constexpr auto compiler_choices = "gcc, clang, gcc-VERSION or clang-VERSION";

// A library's `build` that stands for a recipe, and its key that holds the version and the recipe's options.
inline constexpr struct {
  const char* key = "llvm";
  const char* recipe = "llvm-project";
} project;

// The section whose packages become a layer of the image.
inline constexpr struct {
  const char* key = "llvm_sdk";
  const char* recipe = "llvm-sdk";
  const char* layer = "llvm";
  const char* help = "conda's packages of LLVM's own libraries, for the image";
  const char* example = "[llvmdev=19]";
} sdk;

// Keys of a target's file that stand for variables. The second is in the section of the usual libc.
struct TargetKey {
  const char* key;
  const char* variable;
  const char* help;
};
inline constexpr TargetKey prebuilt_compilers{"prebuilt_gcc", "PREBUILT_GCC",
                                              "conda-forge's versions of GCC for it, the default last"};
inline constexpr TargetKey first_compiler{"clang", "FIRST_CLANG",
                                          "The Clang that a target's name picks, if not the oldest"};
// A target that has this variable can run the build steps.
inline constexpr auto builders_compiler = "BUILD_GCC";

// Together these locks pin every tool and the usual sysroots, so that all specs start from the same pins.
inline constexpr const char* reference_locks[]{"centos7-aarch64.lock", "centos7-aarch64-llvm.lock",
                                               "../images/build-root.lock", "common/targets.lock"};

// Adds other spellings of a target's variables.
inline void respell(Variables& variables) {
  if (!variables.contains("RUST_TRIPLE")) return;
  const auto word = replace_all(join(variables["RUST_TRIPLE"], ""), "-", "_");
  variables.update({{"RUST_WORD", {word}}, {"CARGO_TRIPLE", {upper_case(word)}}});
}

// A compiler's part of a manifest's `toolchain`.
inline Json describe_compiler(const std::string& family, const std::string& version, Variables settings,
                              const Json& features) {
  const auto word = [&](const char* name) { return join(settings[name], ""); };
  if (family == "gcc")
    return {{"gcc", version},
            {"provider", word("PROVIDER")},
            {"runtimes", word("RUNTIMES")},
            {"features", features}};
  Json described{{"version", version}, {"features", features}};
  if (family != "clang") return {{family, described}};
  described.update(
      {{"runtimes", word("BESIDE") == "gcc" ? "gcc" : "llvm"}, {"gpu_builtins", settings["GPU"]}});
  return {{"llvm", described}};
}

}  // namespace rootsmith::recipe::spellings
