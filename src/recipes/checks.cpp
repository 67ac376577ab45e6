#include "recipes/checks.hpp"

#include "derive/derive.hpp"
#include "recipes/compilers.hpp"
#include "steps/job_server.hpp"
#include "tree/path.hpp"

namespace rootsmith::recipes {
namespace {

Strings required_checks(const spec::Spec& spec, Family family) {
  if (family == Family::clang) {
    Strings checks{"c", "tls", "lto"};
    if (tool_variables(spec, family).contains("CXX")) append(checks, {"c++", "thin-lto"});
    return checks;
  }
  const auto& gcc = *spec.gcc;
  Strings checks{"c", "tls", "ifunc", "openmp", "sanitizers"};
  append(checks, gcc.languages);
  for (const auto& feature : gcc.without) std::erase(checks, feature);
  return checks;
}

}  // namespace

audit::Policy host_policy(const spec::Spec& spec) {
  if (is_native(spec)) return {.target = *spec.target, .only_glibc = true};
  auto host = spec.host;
  host.glibc = "2.17";
  // On x86, GCC's lexer and zstd choose vector code at run time, stripped of the names that say so.
  return {.target = host, .allowed_files = {"*"}, .only_glibc = true};
}

StepPtr trial_step(Inputs& inputs, const Toolchain& toolchain, Family family) {
  const auto& target = *inputs.spec.target;
  // Not where it was configured to be, so that the trial also proves that it can move.
  const std::string place = "opt/moved";
  steps::Command command{
      .name = inputs.step_name(family == Family::gcc ? "trial" : "trial of clang"),
      .root = {{inputs.build_root()}, {toolchain.tools, place}, {toolchain.sysroot, place}},
      .files = recipe_files({"trial/trial.sh", "trial/basics.c", "trial/features.c", "trial/modern.cc",
                             "trial/thrower.cc", "trial/numbers.f90"}),
      .arguments = {"/bin/bash", "/recipe/trial/trial.sh"},
      .environment = {{"PREFIX", "/" + place}, {"TARGET", target.triple}}};
  command.environment.merge(tool_variables(inputs.spec, family));
  if (family == Family::clang) command.environment.erase("FC");
  append(command.arguments, required_checks(inputs.spec, family));
  if (is_native(inputs.spec)) {
    command.root.push_back({inputs.package_set("emulator")});
    command.emulate = target.architecture;
    command.environment["QEMU_LD_PREFIX"] = "/" + place + "/" + sysroot_folder(target);
    if (inputs.spec.sysroot->derive_glibc) command.environment["QEMU_LD_PREFIX"] += "/" + derive::base_folder;
    command.environment["QEMU_CPU"] = target::qemu_cpu(target);
  }
  return steps::command_step(command);
}

StepPtr audit_step(Inputs& inputs, const StepPtr& compilers, const StepPtr& libc) {
  const auto& target = *inputs.spec.target;
  const auto host = host_policy(inputs.spec);
  const auto run = [=](steps::Context& context) {
    const auto all = context.input("compilers");
    const tree::Patterns libraries(
        {"lib/gcc", "lib/clang", "lib/*-linux-*", "*-linux-*/lib", "*-linux-*/lib64"});
    const tree::Patterns plugins({"lib/gcc/*/*/plugin"});
    const auto check = [&](const char* what, bool for_target, const audit::Policy& policy) {
      const auto part = all.filter([&](const std::string& path, const auto&) {
        return (libraries.match(path) && !plugins.match(path)) == for_target;
      });
      const auto report = audit::audit_tree(part, context.store, policy, context.jobs.count());
      if (!report.passed())
        throw Error(std::string(what) + " would not run where they must\n" + report.text());
    };
    check("the runtime libraries", true,
          {.target = target, .sysroot = {{context.input("libc"), &context.store}}});
    check("the compilers", false, host);
    return tree::Tree();
  };
  return steps::make_step({.name = inputs.step_name("audit"),
                           .definition = {{"audit", {ROOTSMITH_VERSION, 1}},
                                          {"target", {target.triple, target.cpu, target.fpu, target.glibc}},
                                          {"host", host.target.triple}},
                           .inputs = {{"compilers", compilers}, {"libc", libc}},
                           .run = run});
}

StepPtr audited_step(Inputs& inputs, const std::string& what, const std::string& section,
                     const StepPtr& files, const StepPtr& sysroot, const audit::Policy& policy) {
  const auto& target = policy.target;
  steps::Step step{
      .name = inputs.step_name("audit " + what),
      .definition = {{"audited", {ROOTSMITH_VERSION, 1}},
                     {"target", {target.triple, target.cpu, target.fpu, target.glibc}},
                     {"allowed", {{"functions", policy.allowed_functions}, {"files", policy.allowed_files}}}},
      .inputs = {{"results", files}}};
  if (sysroot) step.inputs["sysroot"] = sysroot;
  step.run = [=](steps::Context& context) {
    auto results = context.input("results");
    auto whole_policy = policy;
    if (sysroot) whole_policy.sysroot = {context.input("sysroot"), &context.store};
    const auto report = audit::audit_tree(results, context.store, whole_policy, context.jobs.count());
    if (!report.passed()) {
      throw Error(what + " would not run on its target\n" + report.text(),
                  "Code that is chosen at run time can be listed under " + section +
                      ".allow_functions or allow_files.");
    }
    return results;
  };
  return steps::make_step(std::move(step));
}

}  // namespace rootsmith::recipes
