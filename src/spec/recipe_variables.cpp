#include "spec/recipe_variables.hpp"

#include <set>

namespace rootsmith::spec {
namespace {

Strings qemu_names(const Spec& spec) {
  std::set<std::string> names;
  for (const auto* architecture : emulated_architectures(spec)) names.insert(architecture->qemu);
  return {names.begin(), names.end()};
}

}  // namespace

std::vector<const target::Architecture*> emulated_architectures(const Spec& spec) {
  std::vector<const target::Architecture*> all;
  if (spec.has_compiler()) all.push_back(spec.target->architecture);
  if (spec.has_foreign_image()) all.push_back(spec.rootfs->architecture);
  return all;
}

bool lacks_ifunc(const target::Target& target) {
  return !target.glibc.empty() &&
         compare_versions(target.glibc, target.architecture->first_glibc_with_ifunc) < 0;
}

Variables target_variables(const target::Target& target, const Location& where) {
  const auto& machine = *target.architecture;
  Variables variables{
      {"ARCHITECTURE", {machine.name}},
      {"TRIPLE", {target.triple}},
      {"CPU", {target.cpu}},
      {"RAISED_CPU", word_or_none(target.cpu == machine.cpu_levels.front() ? "" : target.cpu)},
      {"OLDEST_CPU", {machine.cpu_levels.front()}},
      {"FPU", word_or_none(target.fpu)},
      {"RAISED_FPU", word_or_none(target.fpu == machine.baseline_fpu ? "" : target.fpu)},
      {"DEFAULT_FPU", word_or_none(machine.baseline_fpu)},
      {"GLIBC", word_or_none(target.glibc)},
      {"LACKS_IFUNC", word_or_none(lacks_ifunc(target) ? "true" : "")},
      {"LIBC", {machine.libc == target::Libc::musl ? "musl" : "glibc"}},
      {"LOADER", {machine.loader}},
      {"DEBIAN", word_or_none(machine.debian)},
      {"MULTIARCH", {machine.multiarch}},
      {"CONDA", word_or_none(machine.conda)},
      {"ENDIAN", {machine.big_endian ? "big" : "little"}},
      {"QEMU", {machine.qemu}},
      {"QEMU_CPU", {qemu_cpu(target)}}};
  for (const auto& [name, texts] : machine.variables) {
    Strings words;
    for (const auto& text : texts) append(words, variables.expand(text, where));
    variables[name] = words;
  }
  if (variables.contains("RUST_TRIPLE"))
    variables["CARGO_TRIPLE"] = {upper_case(replace_all(join(variables["RUST_TRIPLE"], ""), "-", "_"))};
  return variables;
}

Variables variables_of(const Spec& spec, const Use& use) {
  auto variables = target_variables(spec.target.value_or(spec.host), use.where);
  const auto build = target_variables(baseline(*spec.builder), use.where).words("CONDA_TRIPLE", use.where);
  variables.update({{"BUILD", build},
                    {"HOST", build},
                    {"HOST_COMPILER", {}},
                    {"HOST_TRIPLE", {spec.host.triple}},
                    {"HOST_KIND", {spec.is_native() ? "native" : "cross"}},
                    {"GLIBC_KIND", {spec.sysroot && spec.sysroot->derive_glibc ? "derived" : "real"}},
                    {"EMULATED", qemu_names(spec)},
                    {"CONFIGURE", {}}});
  variables.update(use.settings);
  return spec.recipes->at(use.recipe, use.where).complete(std::move(variables));
}

}  // namespace rootsmith::spec
