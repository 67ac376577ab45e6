#include "recipes/toolchain.hpp"

#include <fmt/format.h>

#include "recipes/checks.hpp"
#include "recipes/compilers.hpp"
#include "recipes/library.hpp"
#include "recipes/relocate.hpp"
#include "tree/path.hpp"

namespace rootsmith::recipes {
namespace {

using tree::Entry;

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

StepPtr embedded_sysroot_step(Inputs& inputs, const std::string& what, const StepPtr& sysroot,
                              const StepPtr& compilers) {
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
  return steps::make_step({.name = inputs.step_name(what),
                           .definition = {{"embed", 1}, {"triple", target.triple}, {"shared", shared}},
                           .inputs = {{"sysroot", sysroot}, {"compilers", compilers}},
                           .run = run});
}

}  // namespace

Toolchain toolchain_steps(Inputs& inputs, const Sysroot& sysroot) {
  const auto compilers = compilers_step(inputs, sysroot.libc);
  Toolchain toolchain{
      .tools = inputs.spec.has_compiler() ? tools_step(inputs, compilers) : compilers,
      .sysroot = embedded_sysroot_step(inputs, "toolchain's sysroot", sysroot.whole, compilers),
      .plain_sysroot = sysroot.whole,
      .checks = {audit_step(inputs, compilers, sysroot.libc)}};
  for (const auto family : families_of(inputs.spec))
    toolchain.checks.push_back(toolchain.trials[family] = trial_step(inputs, toolchain, family));
  for (const auto& library : inputs.spec.libraries) {
    const auto built = library_step(inputs, library, toolchain);
    if (library.own_tarball) {
      toolchain.own_tarballs[library.section()] = built;
      continue;
    }
    const auto what = "sysroot with " + library.name;
    toolchain.plain_sysroot = relocated_sysroot_step(
        inputs, what,
        steps::compose_step(inputs.step_name("add " + library.name), {{toolchain.plain_sysroot}, {built}}));
    toolchain.sysroot =
        embedded_sysroot_step(inputs, "toolchain's " + what, toolchain.plain_sysroot, compilers);
  }
  return toolchain;
}

}  // namespace rootsmith::recipes
