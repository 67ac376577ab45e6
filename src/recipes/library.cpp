#include "recipes/library.hpp"

#include "recipes/checks.hpp"
#include "recipes/compilers.hpp"

namespace rootsmith::recipes {
namespace {

Strings llvm_flags(const spec::LlvmProject& llvm, const spec::Spec& spec) {
  const auto option = [](const std::string& name, const std::string& value) {
    return "-DLLVM_" + name + "=" + value;
  };
  const auto& machine = llvm.for_host ? spec.host : *spec.target;
  return {option("HOST_TRIPLE", machine.triple),
          option("DEFAULT_TARGET_TRIPLE", spec.target->triple),
          option("TARGET_ARCH", std::string(machine.architecture->llvm_backend)),
          option("TARGETS_TO_BUILD", join(llvm.back_ends, ";")),
          option("ENABLE_PROJECTS", join(llvm.projects, ";")),
          option("DISTRIBUTION_COMPONENTS", join(llvm.components, ";")),
          option("ENABLE_ASSERTIONS", llvm.assertions ? "ON" : "OFF"),
          option("ENABLE_LTO", llvm.lto ? "ON" : "OFF")};
}

// With only the build machine's compiler.
steps::Command library_command(Inputs& inputs, const spec::Library& library) {
  steps::Command command{
      .name = inputs.step_name("library " + library.name),
      .root = {{inputs.build_root()},
               {inputs.package_set("build-tools")},
               {inputs.package_set("build-compiler", "/opt/build-compiler"), "opt/build-compiler"}},
      .files = recipe_files({"library.sh"}),
      .arguments = {"/bin/bash", "/recipe/library.sh"},
      .environment = {{"BUILD", std::string(target::build_architecture().conda_triple)},
                      {"SYSTEM", library.build},
                      {"SUBDIRECTORY", library.subdirectory}}};
  inputs.add_source(library.section(), command);
  if (library.llvm) {
    command.files.merge(recipe_files({"llvm-project.sh"}));
    append(command.arguments, llvm_flags(*library.llvm, inputs.spec));
  }
  append(command.arguments, library.flags);
  command.files["recipe/script"] = library.script;
  auto& variables = command.files["recipe/variables"];
  for (const auto& [name, value] : library.env) variables += name + "=" + value + '\0';
  return command;
}

void add_toolchain(steps::Command& command, const spec::Spec& spec, Family family,
                   const Toolchain& toolchain) {
  command.root.push_back({toolchain.tools, toolchain_folder});
  command.root.push_back({toolchain.sysroot, toolchain_folder});
  command.environment.insert({{"PREFIX", "/" + toolchain_folder},
                              {"TARGET", spec.target->triple},
                              {"MULTIARCH", std::string(spec.target->architecture->multiarch)},
                              {"FAMILY", file_suffix(spec, family)}});
  command.after = toolchain.checks;
}

}  // namespace

StepPtr library_step(Inputs& inputs, const spec::Library& library, const Toolchain& toolchain) {
  const auto& spec = inputs.spec;
  const auto audited = [&](const steps::Command& command, const StepPtr& sysroot,
                           const audit::Policy& policy) {
    return audited_step(inputs, "library " + library.name, "libraries", steps::command_step(command), sysroot,
                        policy);
  };
  auto command = library_command(inputs, library);
  if (library.llvm && library.llvm->for_host) return audited(command, nullptr, host_policy(spec));
  add_toolchain(command, spec, library.with_clang ? Family::clang : Family::gcc, toolchain);
  return audited(command, toolchain.plain_sysroot,
                 {.target = *spec.target,
                  .allowed_functions = library.allow_functions,
                  .allowed_files = library.allow_files});
}

}  // namespace rootsmith::recipes
