#include "recipes/library.hpp"

#include "recipes/checks.hpp"
#include "recipes/compilers.hpp"

namespace rootsmith::recipes {

StepPtr library_step(Inputs& inputs, const spec::Library& library, const Toolchain& toolchain) {
  const auto& target = *inputs.spec.target;
  steps::Command command{
      .name = inputs.step_name("library " + library.name),
      .root = {{inputs.build_root()},
               {inputs.package_set("build-tools")},
               {inputs.package_set("build-compiler", "/opt/build-compiler"), "opt/build-compiler"},
               {toolchain.tools, toolchain_folder},
               {toolchain.sysroot, toolchain_folder}},
      .files = recipe_files({"library.sh"}),
      .arguments = {"/bin/bash", "/recipe/library.sh"},
      .environment = {{"PREFIX", "/" + toolchain_folder},
                      {"BUILD", std::string(target::build_architecture().conda_triple)},
                      {"TARGET", target.triple},
                      {"MULTIARCH", std::string(target.architecture->multiarch)},
                      {"FAMILY", file_suffix(inputs.spec, library.with_clang ? Family::clang : Family::gcc)},
                      {"SYSTEM", library.build},
                      {"SUBDIRECTORY", library.subdirectory}},
      .after = toolchain.checks};
  inputs.add_source(library.section(), command);
  append(command.arguments, library.flags);
  command.files["recipe/script"] = library.script;
  auto& variables = command.files["recipe/variables"];
  for (const auto& [name, value] : library.env) variables += name + "=" + value + '\0';
  return audited_step(
      inputs, "library " + library.name, "libraries", steps::command_step(command), toolchain.plain_sysroot,
      {.target = target, .allowed_functions = library.allow_functions, .allowed_files = library.allow_files});
}

}  // namespace rootsmith::recipes
