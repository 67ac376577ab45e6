#include "recipes/from_source.hpp"

#include <fmt/format.h>

#include "recipes/compilers.hpp"

namespace rootsmith::recipes {
namespace {

// A host named unlike any target makes each GCC a cross compiler, which looks only in its sysroot.
std::string host_triple(const target::Target& target) {
  auto parts = split(target.triple, '-');
  parts[1] = parts[1] == "host" ? "builder" : "host";
  return join(parts, "-");
}

// The spec's flags come last, and so win.
Strings gcc_flags(const spec::Spec& spec) {
  const auto& target = *spec.target;
  Strings flags{"--enable-languages=" + join(spec.gcc->languages, ","),
                fmt::format("{}={}", target.architecture->gcc_cpu_option, target.cpu),
                spec.gcc->shared_runtimes ? "--enable-shared" : "--enable-shared=libgcc"};
  if (!target.fpu.empty()) append(flags, {"--with-float=hard", "--with-fpu=" + target.fpu});
  if (switched_off(*spec.gcc, "ifunc")) flags.emplace_back("--disable-gnu-indirect-function");
  append(flags, spec.gcc->configure);
  return flags;
}

}  // namespace

SourceBuild::SourceBuild(Inputs& inputs, StepPtr libc, StepPtr cross_compilers)
    : inputs_(inputs), libc_(std::move(libc)), cross_compilers_(std::move(cross_compilers)) {
  binutils = steps::command_step(
      for_target(recipe("binutils", "binutils", {"binutils.sh"}, inputs.spec.binutils->configure)));
  if (!inputs.spec.gcc) return;

  const auto library = [&](const std::string& name, const std::vector<steps::Part>& needs) {
    auto command = recipe(name, name, {"host-library.sh"}, {});
    command.environment["PREFIX"] = "/opt/libraries";
    command.root.insert(command.root.end(), needs.begin(), needs.end());
    return steps::Part{steps::command_step(command)};
  };
  const auto gmp = library("gmp", {});
  const auto mpfr = library("mpfr", {gmp});
  libraries_ = {gmp, mpfr, library("mpc", {gmp, mpfr}), library("isl", {gmp})};
  gcc = steps::command_step(gcc_recipe("gcc compiler", "gcc-compiler.sh", gcc_flags(inputs.spec)));
}

StepPtr SourceBuild::runtimes() const {
  auto flags = gcc_flags(inputs_.spec);
  if (switched_off(*inputs_.spec.gcc, "openmp")) flags.emplace_back("--disable-libgomp");
  if (switched_off(*inputs_.spec.gcc, "sanitizers")) flags.emplace_back("--disable-libsanitizer");
  auto command = gcc_recipe("gcc runtimes", "gcc-runtimes.sh", flags);
  command.root.push_back({gcc});
  return steps::command_step(command);
}

steps::Command SourceBuild::recipe(const std::string& what, const std::string& source, const Strings& scripts,
                                   const Strings& flags) const {
  const std::string build(target::build_architecture().conda_triple);
  steps::Command command{
      .name = inputs_.step_name((cross_compilers_ ? "native " : "") + what),
      .root = {{inputs_.build_root()},
               {inputs_.package_set("build-compiler", "/opt/build-compiler"), "opt/build-compiler"}},
      .files = recipe_files(scripts),
      .arguments = {"/bin/bash", "/recipe/" + scripts[0]},
      .environment = {{"BUILD", build}, {"HOST", build}},
      .after = {libc_}};
  command.files.merge(recipe_files({"prelude.sh"}));
  append(command.arguments, flags);
  inputs_.add_source(source, command);
  if (cross_compilers_) {
    const auto& target = *inputs_.spec.target;
    command.root.push_back({cross_compilers_, "opt/host-compiler"});
    command.root.push_back({libc_, "opt/host-compiler/" + sysroot_folder(target)});
    command.environment["HOST"] = host_triple(target);
    command.environment["HOST_COMPILER"] = target.triple;
  }
  return command;
}

steps::Command SourceBuild::for_target(steps::Command command) const {
  command.environment["PREFIX"] = "/" + toolchain_folder;
  command.environment["TARGET"] = inputs_.spec.target->triple;
  return command;
}

steps::Command SourceBuild::gcc_recipe(const std::string& what, const std::string& script,
                                       const Strings& flags) const {
  auto command = for_target(recipe(what, "gcc", {script, "gcc-configure.sh"}, flags));
  command.root.insert(command.root.end(), libraries_.begin(), libraries_.end());
  command.root.push_back({libc_, toolchain_folder + "/" + sysroot_folder(*inputs_.spec.target)});
  // A native build asks the cross assembler and linker what they can do.
  if (!cross_compilers_) command.root.push_back({binutils});
  return command;
}

}  // namespace rootsmith::recipes
