#include <elf.h>
#include <fmt/format.h>

#include "audit/hardening/evidence.hpp"
#include "audit/rules/rules.hpp"
#include "elf/machine.hpp"

namespace rootsmith::audit {
namespace {

using hardening::Evidence;

std::string control_flow_flags(const target::Architecture& architecture) {
  for (const auto& [name, words] : architecture.variables) {
    if (name == "CONTROL_FLOW_FLAGS") return join(words, " ");
  }
  return "";
}

bool has_segment(const elf::File& file, std::uint32_t type) {
  return std::ranges::count(file.segments, type, &elf::Segment::type) > 0;
}

// A toolchain for an older glibc has no start-up file for it, even if it derives that glibc from a newer one.
bool lacks_static_pie(const elf::File& file, const Panel& panel) {
  const auto& facts = hardening::knowledge()["static_pie"];
  const auto is_too_old = [&](const Standard& standard) {
    const auto& glibc = standard.platform.target.glibc;
    return !glibc.empty() && compare_versions(glibc, facts["since"].text) < 0;
  };
  return file.bytes.find('\0' + facts["mark"].text + '\0') == file.bytes.npos ||
         (!panel.standards.empty() && std::ranges::all_of(panel.standards, is_too_old));
}

Evidence position_independence(const elf::File& file, const Panel& panel) {
  if (file.type != ET_EXEC) return {};
  const bool is_static_glibc =
      file.libraries.empty() && std::ranges::count(file.notes, NT_GNU_ABI_TAG, &elf::Note::type) > 0;
  if (is_static_glibc && lacks_static_pie(file, panel))
    return {Evidence::State::unknown, "its glibc is too old for -static-pie"};
  return {Evidence::State::lacked};
}

Evidence read_only_relocations(const elf::File& file) {
  const bool has_use =
      has_segment(file, PT_DYNAMIC) || std::ranges::count(file.sections, ".got", &elf::Section::name) > 0;
  return has_use && !has_segment(file, PT_GNU_RELRO) ? Evidence{Evidence::State::lacked} : Evidence();
}

Evidence immediate_binding(const elf::File& file) {
  const bool has_use = !file.libraries.empty() || (!file.is_program() && file.dynamic.contains(DT_JMPREL));
  const bool binds_now = file.dynamic.contains(DT_BIND_NOW) ||
                         (file.dynamic_value(DT_FLAGS) & DF_BIND_NOW) != 0 ||
                         (file.dynamic_value(DT_FLAGS_1) & DF_1_NOW) != 0;
  return has_use && !binds_now ? Evidence{Evidence::State::lacked} : Evidence();
}

// It is never `present`, because one member of an archive is enough to make a program's stack executable.
Evidence non_executable_stack(const elf::File& file) {
  return elf::asks_for_executable_stack(file) ? Evidence{Evidence::State::lacked} : Evidence();
}

}  // namespace

std::vector<Fault> check_hardening(std::span<const Binary> binaries, const Panel& panel) {
  struct Protection {
    std::string subject;
    std::string lack;
    Evidence evidence;
    const Binary* shown_by = nullptr;
  };
  std::array<Protection, 7> protections{{{"pie", "is not position-independent"},
                                         {"relro", "has no read-only relocations"},
                                         {"bind-now", "binds its symbols lazily"},
                                         {"exec-stack", "asks for an executable stack"},
                                         {"stack-protector", "has no stack protector"},
                                         {"fortify", "has no fortified calls"},
                                         {"control-flow", "has no control-flow marks"}}};
  const auto& libc = panel.standards.empty() ? panel.architecture->libc : panel.standards[0].libc();
  for (const auto& binary : binaries) {
    const auto& file = binary.file;
    const auto compiled = hardening::compiled_protections(file, libc);
    const std::array found{position_independence(file, panel),
                           file.is_object() ? Evidence() : read_only_relocations(file),
                           immediate_binding(file),
                           non_executable_stack(file),
                           compiled.stack_protector,
                           compiled.fortify,
                           compiled.control_flow};
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (found[i].state <= protections[i].evidence.state) continue;
      protections[i].evidence = found[i];
      protections[i].shown_by = &binary;
    }
  }
  std::vector<Fault> faults;
  for (const auto& [subject, lack, evidence, binary] : protections) {
    if (evidence.state == Evidence::State::unknown)
      binary->report->notes.push_back({"hardening", subject, fmt::format("{}: {}", lack, evidence.reason)});
    if (evidence.state != Evidence::State::lacked) continue;
    const auto remedy = hardening::language_of(binary->file)["remedies"][subject].text_or(
        hardening::knowledge()["remedies"][subject].text_or(
            fmt::format("Compile it with {}.", control_flow_flags(*panel.architecture))));
    faults.push_back(
        {binary->report->member,
         {"hardening", subject, evidence.reason.empty() ? lack : lack + ": " + evidence.reason, remedy}});
  }
  return faults;
}

}  // namespace rootsmith::audit
