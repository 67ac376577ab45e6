#include "recipes/llvm_sdk.hpp"

#include "tree/path.hpp"

namespace rootsmith::recipes {

StepPtr llvm_sdk_step(Inputs& inputs) { return inputs.package_set("llvm-sdk", "/" + llvm_sdk_folder); }

StepPtr llvm_sdk_offers_step(Inputs& inputs, const StepPtr& sdk) {
  const auto& packages = inputs.locked("llvm-sdk");
  const auto llvm = std::ranges::find(packages, "llvmdev", &lock::Package::name);
  if (llvm == packages.end())
    throw inputs.spec.package_sets.at("llvm-sdk")
        .where.error("llvm_sdk lacks the package llvmdev", "Add it.");
  const auto run = [version = llvm->version](steps::Context& context) {
    const auto files = context.input("sdk");
    const auto has = [&](const Strings& patterns) {
      const tree::Patterns wanted(patterns);
      return std::ranges::any_of(files.entries(), [&](const auto& item) { return wanted.match(item.first); });
    };
    const Json offers{{"version", version},
                      {"static", has({"lib/libLLVMCore.a"})},
                      {"shared", has({"lib/libLLVM.so", "lib/libLLVM-*.so"})},
                      {"clang-cpp", has({"lib/libclang-cpp.so"})},
                      {"polly", has({"lib/libPolly.*", "lib/LLVMPolly.so"})}};
    tree::Tree result;
    result.put("offers.json", tree::Entry::file(context.store.add_text(offers.dump())));
    return result;
  };
  return steps::make_step({.name = inputs.step_name("what llvm offers"),
                           .definition = {{"llvm offers", 1}, {"version", llvm->version}},
                           .inputs = {{"sdk", sdk}},
                           .run = run});
}

Environment llvm_sdk_variables() {
  const auto top = "/" + llvm_sdk_folder;
  // A run path, since LD_LIBRARY_PATH would also give conda's libraries to the system's programs.
  return {
      {"LLVM_CONFIG", top + "/bin/llvm-config"}, {"CMAKE_PREFIX_PATH", top}, {"LD_RUN_PATH", top + "/lib"}};
}

}  // namespace rootsmith::recipes
