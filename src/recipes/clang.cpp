#include "recipes/clang.hpp"

#include "recipes/compilers.hpp"
#include "tree/path.hpp"

namespace rootsmith::recipes {
namespace {

// None for the baseline, as -march would override the features of a user's -mcpu.
Strings clang_cpu_flags(const target::Target& target) {
  if (!target.fpu.empty()) return {"-march=" + target.cpu, "-mfpu=" + target.fpu};
  if (target.cpu == target.architecture->baseline_cpu) return {};
  return {cpu_flag(target) + "=" + target.cpu};
}

steps::Command clang_recipe(Inputs& inputs, const std::string& what, const std::string& script,
                            const Strings& arguments) {
  steps::Command command{.name = inputs.step_name(what),
                         .root = {{inputs.build_root()}},
                         .files = recipe_files({script}),
                         .arguments = {"/bin/bash", "/recipe/" + script},
                         .environment = {{"PREFIX", "/" + toolchain_folder},
                                         {"TARGET", inputs.spec.target->triple},
                                         {"MAJOR", inputs.spec.llvm->major()}}};
  append(command.arguments, arguments);
  return command;
}

StepPtr llvm_tools_step(Inputs& inputs) {
  auto command = clang_recipe(inputs, "llvm tools", "llvm-tools.sh", inputs.spec.llvm->tools);
  command.root.push_back({inputs.package_set("clang", "/" + toolchain_folder), "conda"});
  return steps::command_step(command);
}

StepPtr clang_defaults_step(Inputs& inputs, const StepPtr& gnu_tools) {
  auto command =
      clang_recipe(inputs, "clang defaults", "clang-defaults.sh", clang_cpu_flags(*inputs.spec.target));
  if (gnu_tools) command.root.push_back({gnu_tools, toolchain_folder});
  return steps::command_step(command);
}

// `toolchain` lists the parts of the top folder that it is built with.
StepPtr runtime_step(Inputs& inputs, const std::string& runtime, const std::string& triple,
                     const std::vector<steps::Part>& toolchain) {
  auto command = clang_recipe(inputs, runtime + " for " + triple, "llvm-runtime.sh", {runtime});
  command.environment["TARGET"] = triple;
  command.root.push_back({inputs.package_set("build-tools")});
  inputs.add_source("llvm", command);
  for (const auto& part : toolchain)
    command.root.push_back({part.step, tree::normalize(toolchain_folder + "/" + part.at)});
  return steps::command_step(command);
}

// Of the libraries that both bring, LLVM's must win, as it was solved with them. Of the programs, GNU's.
std::vector<steps::Part> side_by_side(const StepPtr& llvm_tools, const StepPtr& gnu_tools) {
  if (!gnu_tools) return {{llvm_tools}};
  return {{llvm_tools}, {gnu_tools}, {llvm_tools, "lib", "lib"}};
}

}  // namespace

StepPtr with_clang(Inputs& inputs, const StepPtr& gnu_tools, const StepPtr& libc) {
  const auto& spec = inputs.spec;
  const auto tools = llvm_tools_step(inputs);
  const auto defaults = clang_defaults_step(inputs, gnu_tools);
  auto parts = side_by_side(tools, gnu_tools);
  parts.push_back({defaults});
  if (!spec.gcc) {
    std::vector<steps::Part> so_far{{tools}, {defaults}, {libc, sysroot_folder(*spec.target)}};
    for (const auto* runtime : {"builtins", "libc++"}) {
      so_far.push_back({runtime_step(inputs, runtime, spec.target->triple, so_far)});
      parts.push_back(so_far.back());
    }
  }
  for (const auto& gpu : spec.llvm->gpu_builtins)
    parts.push_back({runtime_step(inputs, "gpu-builtins", gpu, {{tools}})});
  return steps::compose_step(inputs.step_name("compilers with clang"), parts);
}

}  // namespace rootsmith::recipes
