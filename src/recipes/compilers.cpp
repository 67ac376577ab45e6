#include "recipes/compilers.hpp"

#include <fmt/format.h>

#include "recipes/clang.hpp"
#include "recipes/from_source.hpp"
#include "recipes/prebuilt.hpp"

namespace rootsmith::recipes {
namespace {

// A prebuilt compiler's own default is the architecture's baseline.
Strings cpu_rules(const spec::Spec& spec) {
  const auto& target = *spec.target;
  if (!spec.gcc->prebuilt || target.cpu == target.architecture->baseline_cpu) return {};
  return {fmt::format("%{{!march=*:%{{!mcpu=*:{}={}}}}}", cpu_flag(target), target.cpu)};
}

StepPtr link_defaults(Inputs& inputs, const StepPtr& compilers, const StepPtr& libc) {
  const auto& target = *inputs.spec.target;
  Strings arguments{"/bin/bash", "/recipe/gcc-defaults.sh"};
  append(arguments, cpu_rules(inputs.spec));
  return steps::command_step(
      {.name = inputs.step_name("gcc link defaults"),
       .root = {{inputs.build_root()},
                {compilers, toolchain_folder},
                {libc, toolchain_folder + "/" + sysroot_folder(target)}},
       .files = recipe_files({"gcc-defaults.sh"}),
       .arguments = arguments,
       .environment = {{"PREFIX", "/" + toolchain_folder},
                       {"TARGET", target.triple},
                       {"MULTIARCH", std::string(target.architecture->multiarch)},
                       {"RUNTIMES", inputs.spec.gcc->shared_runtimes ? "shared" : "static"}}});
}

StepPtr gnu_tools_step(Inputs& inputs, const StepPtr& libc) {
  const auto compose = [&](const std::string& what, const std::vector<steps::Part>& parts) {
    return steps::compose_step(inputs.step_name(what), parts);
  };
  const auto installed = [](const StepPtr& step) { return steps::Part{step, "", toolchain_folder}; };

  if (!inputs.spec.gcc) return compose("binutils alone", {installed(SourceBuild(inputs, libc).binutils)});
  if (inputs.spec.gcc->prebuilt) {
    const auto plain = prebuilt_gcc(inputs);
    return compose("compilers", {{plain}, installed(link_defaults(inputs, plain, libc))});
  }

  const SourceBuild cross(inputs, libc);
  const auto runtimes = cross.runtimes();
  const auto plain =
      compose("gcc with runtimes", {installed(cross.binutils), installed(cross.gcc), installed(runtimes)});
  const auto defaults = link_defaults(inputs, plain, libc);
  const auto compilers = compose("compilers", {{plain}, installed(defaults)});
  if (!is_native(inputs.spec)) return compilers;

  // The cross toolchain builds the native one, and its target libraries serve both.
  const SourceBuild native(inputs, libc, compilers);
  return compose("native compilers", {installed(native.binutils), installed(native.gcc), installed(runtimes),
                                      installed(defaults)});
}

}  // namespace

StepPtr compilers_step(Inputs& inputs, const StepPtr& libc) {
  const auto gnu_tools = inputs.spec.gcc || inputs.spec.binutils ? gnu_tools_step(inputs, libc) : nullptr;
  return inputs.spec.llvm ? with_clang(inputs, gnu_tools, libc) : gnu_tools;
}

}  // namespace rootsmith::recipes
