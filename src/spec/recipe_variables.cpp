#include "spec/recipe_variables.hpp"

#include <fmt/format.h>

#include <set>

namespace rootsmith::spec {
namespace {

Strings qemu_names(const Spec& spec) {
  std::set<std::string> names;
  for (const auto* architecture : emulated_architectures(spec)) names.insert(architecture->qemu);
  return {names.begin(), names.end()};
}

std::string oldest_kernel(const Spec& spec) {
  std::string oldest;
  for (const auto& system : spec.systems) {
    const auto& kernel = system.platform_for(*spec.target->architecture)->kernel;
    if (oldest.empty() || (!kernel.empty() && compare_versions(kernel, oldest) < 0)) oldest = kernel;
  }
  return oldest;
}

// The two bytes of e_machine, in hex, as a file has them.
Strings machine_bytes(const target::Architecture& machine) {
  const auto low = fmt::format("{:02x}", machine.elf_machine & 0xff);
  const auto high = fmt::format("{:02x}", machine.elf_machine >> 8);
  return machine.big_endian ? Strings{high, low} : Strings{low, high};
}

// The low 12 bits of the entry point of a program that is marked as the target's. Others are aligned further.
constexpr unsigned entry_mark = 0x01c;

// What tells binfmt_misc that a file is a target program: e_machine, and for the host's own kind also
// e_entry.
Variables header_pattern(const target::Architecture& machine, bool is_marked) {
  constexpr std::size_t machine_at = 18;
  constexpr std::size_t entry_at = 24;
  std::string magic = "\177ELF";
  std::string mask(magic.size(), '\xff');
  const auto match = [&](std::size_t at, unsigned bits, unsigned value) {
    for (auto [text, number] : {std::pair(&magic, value), std::pair(&mask, bits)}) {
      text->resize(at);
      for (const int shift : {0, 8})
        *text += static_cast<char>(number >> (machine.big_endian ? 8 - shift : shift));
    }
  };
  match(machine_at, 0xffff, machine.elf_machine);
  // On ARM the lowest bit means Thumb.
  if (is_marked) match(entry_at + (machine.big_endian ? machine.bits / 8 - 2 : 0), 0xffe, entry_mark);
  const auto escaped = [](const std::string& bytes) {
    std::string text;
    for (const unsigned char byte : bytes) text += fmt::format("\\x{:02x}", byte);
    return Strings{text};
  };
  return {{"BINFMT_MAGIC", escaped(magic)},
          {"BINFMT_MASK", escaped(mask)},
          {"ENTRY_MARK", word_or_none(is_marked ? std::to_string(entry_mark) : "")}};
}

}  // namespace

std::vector<const target::Architecture*> emulated_architectures(const Spec& spec) {
  std::vector<const target::Architecture*> all;
  if (spec.has_compiler() || spec.runs_target_programs) all.push_back(spec.target->architecture);
  if (spec.has_foreign_image()) all.push_back(spec.rootfs->architecture);
  return all;
}

bool lacks_ifunc(const target::Target& target) {
  return !target.glibc.empty() &&
         compare_versions(target.glibc, target.architecture->first_glibc_with_ifunc) < 0;
}

Variables target_variables(const target::Target& target, const Location& where) {
  const auto& machine = *target.architecture;
  const auto level = target.cpu.substr(0, target.cpu.find('+'));
  Variables variables{
      {"CPU_LEVEL", {level}},
      {"CPU_FEATURES", split(target.cpu.substr(level.size()), '+')},
      {"ARCHITECTURE", {machine.name}},
      {"TRIPLE", {target.triple}},
      {"TRIPLE_WITHOUT_VENDOR", {replace_all(target.triple, "-unknown-", "-")}},
      {"CPU", {target.cpu}},
      {"RAISED_CPU", word_or_none(target.cpu == machine.cpu_levels.front() ? "" : target.cpu)},
      {"OLDEST_CPU", {machine.cpu_levels.front()}},
      {"FPU", word_or_none(target.fpu)},
      {"RAISED_FPU", word_or_none(target.fpu == machine.baseline_fpu ? "" : target.fpu)},
      {"DEFAULT_FPU", word_or_none(machine.baseline_fpu)},
      {"GLIBC", word_or_none(target.glibc)},
      {"LACKS_IFUNC", word_or_none(lacks_ifunc(target) ? "true" : "")},
      {"LIBC", {machine.libc.name}},
      {"LIBC_LACKS", {}},
      {"LOADER", {machine.loader}},
      {"DEBIAN", word_or_none(machine.debian)},
      {"MULTIARCH", {machine.multiarch}},
      {"CONDA", word_or_none(machine.conda)},
      {"OCI", {machine.oci_architecture}},
      {"OCI_VARIANT", word_or_none(machine.oci_variant)},
      {"ELF_MACHINE", machine_bytes(machine)},
      {"ENDIAN", {machine.big_endian ? "big" : "little"}},
      {"QEMU", {machine.qemu}},
      {"QEMU_CPU", {qemu_cpu(target)}}};
  for (const auto& [name, texts] : machine.variables) {
    Strings words;
    for (const auto& text : texts) append(words, variables.expand(text, where));
    variables[name] = words;
  }
  spellings::respell(variables);
  return variables;
}

Variables variables_of(const Spec& spec, const Use& use) {
  const auto target = spec.target.value_or(spec.host);
  const bool same_machine = target.architecture->elf_machine == spec.host.architecture->elf_machine;
  auto variables = target_variables(target, use.where);
  auto builder = target_variables(baseline(*spec.builder), use.where);
  const auto build = builder.words("CONDA_TRIPLE", use.where);
  variables.update({{"BUILD", build},
                    {"BUILD_CONDA", builder["CONDA"]},
                    {spellings::builders_compiler, builder[spellings::builders_compiler]},
                    {"HOST", build},
                    {"HOST_COMPILER", {}},
                    {"HOST_TRIPLE", {spec.host.triple}},
                    {"HOST_KIND", {spec.is_native() ? "native" : "cross"}},
                    {"MACHINE_KIND", {same_machine ? "same" : "foreign"}},
                    {"GLIBC_KIND", {spec.sysroot && spec.sysroot->derive_glibc ? "derived" : "real"}},
                    {"OLDEST_KERNEL", word_or_none(oldest_kernel(spec))},
                    {"HARDENED", word_or_none(spec.is_hardened ? "true" : "")},
                    {"EMULATED", qemu_names(spec)},
                    {"CONFIGURE", {}}});
  variables.update(header_pattern(*target.architecture, same_machine));
  variables.update(use.settings);
  return spec.recipes->at(use.recipe, use.where).complete(std::move(variables));
}

}  // namespace rootsmith::spec
