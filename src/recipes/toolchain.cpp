#include "recipes/toolchain.hpp"

#include <fmt/format.h>

#include "recipes/checks.hpp"
#include "recipes/compilers.hpp"
#include "recipes/relocate.hpp"
#include "tree/path.hpp"

namespace rootsmith::recipes {
namespace {

using tree::Entry;

// What build systems need to use the toolchain, by path.
std::map<std::string, std::string> support_files(const spec::Spec& spec) {
  const auto& target = *spec.target;
  const auto& machine = *target.architecture;
  const std::map<std::string, std::string_view> values{{"@TRIPLE@", target.triple},
                                                       {"@CMAKE_PROCESSOR@", machine.cmake_processor},
                                                       {"@MESON_FAMILY@", machine.meson_family},
                                                       {"@ENDIAN@", machine.big_endian ? "big" : "little"},
                                                       {"@RUST_TRIPLE@", machine.rust_triple},
                                                       {"@MULTIARCH@", machine.multiarch},
                                                       {"@QEMU@", machine.qemu}};
  const auto filled = [&](const std::string& name) {
    auto text = replace_all(recipe_text("toolchain/" + name), "@QEMU_CPU@", target::qemu_cpu(target));
    for (const auto& [key, value] : values) text = replace_all(text, key, value);
    return text;
  };
  auto activate = filled("activate.sh");
  for (const auto& [name, value] : tool_variables(spec))
    activate += fmt::format("export {}={}\n", name, shell_quote(value));
  return {{"activate", activate},
          {"toolchain.cmake", filled("toolchain.cmake")},
          {"meson-cross.ini", filled("meson-cross.ini")},
          {"cargo/config.toml", filled("cargo-config.toml")},
          {"bin/" + target.triple + "-pkg-config", filled("pkg-config.sh")},
          {"bin/" + target.triple + "-run", filled(is_native(spec) ? "run-native.sh" : "run-emulated.sh")}};
}

// With it, plain ar, ranlib and nm read LTO objects.
void link_lto_plugin(tree::Tree& tools) {
  const std::string link = "lib/bfd-plugins/liblto_plugin.so";
  const tree::Patterns plugin({"libexec/gcc/*/*/liblto_plugin.so"});
  const auto found = std::find_if(tools.entries().begin(), tools.entries().end(),
                                  [&](const auto& item) { return plugin.match(item.first); });
  if (found != tools.entries().end()) tools.put(link, Entry::link(tree::relative_target(link, found->first)));
}

void link_plain_names(tree::Tree& tools, const std::string& triple) {
  const auto programs = tools.subtree("bin");
  for (const auto& [name, entry] : programs.entries()) {
    // The wrapper would find itself, and not the real pkg-config.
    if (!name.starts_with(triple + "-") || name.ends_with("-run") || name.ends_with("-pkg-config")) continue;
    tools.put("bin/" + name.substr(triple.size() + 1), Entry::link(name));
  }
  tools.put("bin/cc", Entry::link(triple + "-gcc"));
}

StepPtr tools_step(Inputs& inputs, const StepPtr& compilers) {
  const auto& target = *inputs.spec.target;
  const bool native = is_native(inputs.spec);
  const auto files = support_files(inputs.spec);
  steps::Step step{.name = inputs.step_name("tools"),
                   .definition = {{"tools", 1}, {"native", native}},
                   .inputs = {{"compilers", compilers}}};
  for (const auto& [path, text] : files) step.definition[path] = sha256(text).hex();
  if (!native) step.inputs["emulator"] = inputs.package_set("emulator");
  step.run = [=](steps::Context& context) {
    auto tools = context.input("compilers");
    for (const auto& [path, text] : files) {
      tools.put(path, Entry::file(context.store.add_text(text), path.starts_with("bin/") ? 0755 : 0644));
    }
    link_lto_plugin(tools);
    if (native) {
      link_plain_names(tools, target.triple);
    } else {
      const auto emulator = context.input("emulator");
      tools.put(fmt::format("libexec/qemu-{}", target.architecture->qemu),
                emulator.entries().at(steps::qemu_path(*target.architecture)));
    }
    // Whether programs need it depends on the sysroot, so the other half brings it.
    tools.erase(target.triple + "/runtime");
    return tools;
  };
  return steps::make_step(std::move(step));
}

StepPtr embedded_sysroot_step(Inputs& inputs, const StepPtr& sysroot, const StepPtr& compilers) {
  const auto& target = *inputs.spec.target;
  const bool shared = inputs.spec.gcc && inputs.spec.gcc->shared_runtimes;
  const auto run = [=](steps::Context& context) {
    auto system = context.input("sysroot");
    relocate_pkg_config(system, context.store);
    // QEMU shows a program the host's file where the sysroot has none, and this one names the host's
    // libraries.
    system.put("etc/ld.so.cache", Entry::file(context.store.add_text("")));
    tree::Tree half;
    half.overlay(system, sysroot_folder(target));
    const auto is_libgcc = [](const auto& item) { return item.first.ends_with("/libgcc_s.so.1"); };
    // Every real system has libgcc_s. Ours stands in only for a sysroot that lacks it.
    if (shared || std::none_of(system.entries().begin(), system.entries().end(), is_libgcc)) {
      const auto runtime = target.triple + "/runtime";
      half.overlay(context.input("compilers").subtree(runtime), runtime);
    }
    return half;
  };
  return steps::make_step({.name = inputs.step_name("toolchain's sysroot"),
                           .definition = {{"embed", 1}, {"triple", target.triple}, {"shared", shared}},
                           .inputs = {{"sysroot", sysroot}, {"compilers", compilers}},
                           .run = run});
}

}  // namespace

Environment tool_variables(const spec::Spec& spec) {
  const auto tool = [&](const char* name) { return spec.target->triple + "-" + name; };
  auto cargo = "CARGO_TARGET_" + replace_all(std::string(spec.target->architecture->rust_triple), "-", "_");
  for (auto& letter : cargo) letter = static_cast<char>(std::toupper(letter));
  Environment variables{{"CC", tool("gcc")},
                        {"AR", tool("ar")},
                        {"NM", tool("nm")},
                        {"RANLIB", tool("ranlib")},
                        {"STRIP", tool("strip")},
                        {"PKG_CONFIG", tool("pkg-config")},
                        {cargo + "_LINKER", tool("gcc")},
                        {cargo + "_RUNNER", tool("run")}};
  for (const auto& language : spec.gcc->languages) {
    if (language == "c++") variables["CXX"] = tool("g++");
    if (language == "fortran") variables["FC"] = tool("gfortran");
  }
  return variables;
}

Toolchain toolchain_steps(Inputs& inputs, const Sysroot& sysroot) {
  const auto compilers = compilers_step(inputs, sysroot.libc);
  Toolchain toolchain{.tools = compilers,
                      .sysroot = embedded_sysroot_step(inputs, sysroot.whole, compilers),
                      .checks = {audit_step(inputs, compilers, sysroot.libc)}};
  if (!inputs.spec.gcc) return toolchain;
  toolchain.tools = tools_step(inputs, compilers);
  toolchain.trial = trial_step(inputs, toolchain);
  toolchain.checks.push_back(toolchain.trial);
  return toolchain;
}

}  // namespace rootsmith::recipes
