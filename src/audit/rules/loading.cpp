#include <elf.h>
#include <fmt/format.h>

#include "audit/elf/records.hpp"
#include "audit/rules/rules.hpp"
#include "target/table.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

std::string machine_name(const elf::File& file) {
  for (const auto* row : target::Table::shipped().all()) {
    if (row->elf_machine == file.machine && row->bits == file.bits && row->big_endian == file.big_endian) {
      return file.machine == EM_ARM ? "arm" : row->name;
    }
  }
  if (file.machine == EM_386) return "i386";
  return fmt::format("ELF machine {} ({}-bit, {}-endian)", file.machine, file.bits,
                     file.big_endian ? "big" : "little");
}

void check_float_abi(const elf::File& file, FileReport& report) {
  if (file.machine != EM_ARM) return;
  constexpr int number_model = 23, vfp_arguments = 28, either_way = 3;
  auto attributes = elf::arm_attributes(file);
  const bool passes_floats_in_core_registers = attributes[number_model] != 0 &&
                                               attributes[vfp_arguments] != 1 &&
                                               attributes[vfp_arguments] != either_way;
  // Linkers also set the flag on code that has no floats, where only a loader would mind.
  const bool flagged = (file.flags & EF_ARM_ABI_FLOAT_SOFT) != 0 && !file.dynamic.empty();
  if (flagged || passes_floats_in_core_registers) {
    report.findings.push_back({"float-abi", "soft", "uses the soft-float ABI, and the target is hard-float",
                               "Build it with -mfloat-abi=hard, with a gnueabihf toolchain."});
  }
}

void check_pages(const elf::File& file, FileReport& report, std::uint64_t page_size) {
  for (const auto& segment : file.segments) {
    if (segment.type != PT_LOAD) continue;
    if (segment.alignment % page_size == 0 && (segment.address - segment.offset) % page_size == 0) continue;
    return report.findings.push_back(
        {"page-size", std::to_string(segment.alignment),
         fmt::format("is aligned for pages of {} bytes, and the target's kernels use up to {}",
                     segment.alignment, page_size),
         fmt::format("Link it with -Wl,-z,max-page-size={}.", page_size)});
  }
}

bool is_on_target(const std::string& folder, const Location& location, const Policy& policy) {
  if (!folder.starts_with('/')) return false;
  const auto path = fs::path(folder).lexically_normal().relative_path().string();
  static const tree::Patterns system(
      {"lib", "lib64", "usr/lib", "usr/lib64", "usr/libexec", "usr/local/lib", "usr/local/lib64"});
  return system.match(path) || location.input->tree().follow(path) != nullptr ||
         (policy.sysroot && policy.sysroot->tree.follow(path) != nullptr);
}

void check_run_path(const elf::File& file, FileReport& report, const Location& location,
                    const Policy& policy) {
  const auto run_path = std::string(file.run_path.value_or(""));
  if (run_path.empty()) return;
  // The loader takes an empty entry for the current folder.
  for (const auto& folder : split(replace_all(":" + run_path + ":", "::", ":.:"), ':')) {
    if (after_origin(folder) || is_on_target(folder, location, policy)) continue;
    const auto* problem = folder.starts_with('/') ? "a folder of the machine that built it"
                                                  : "which depends on the current folder";
    report.findings.push_back({"run-path", folder, fmt::format("has the run path '{}', {}", folder, problem),
                               "Link it with no -rpath, or with one that starts with $ORIGIN."});
  }
}

}  // namespace

bool check_machine(const Binary& binary, const Standard& standard) {
  const auto& file = binary.file;
  auto& report = *binary.report;
  const bool is_static = file.loader.empty() && file.libraries.empty();
  report.kind = file.is_object()     ? "object"
                : !file.is_program() ? "shared library"
                : is_static          ? "static program"
                                     : "program";
  report.machine = machine_name(file);
  const auto& target = standard.policy.target;
  const auto* wanted = target.architecture;
  if (wanted != nullptr && wanted->elf_machine == file.machine && wanted->bits == file.bits &&
      wanted->big_endian == file.big_endian) {
    return true;
  }
  report.findings.push_back({"machine", report.machine,
                             fmt::format("is ELF for {}, not for {}", report.machine, target.triple),
                             "Build it with the target's toolchain, or leave it out."});
  return false;
}

void check_loading(const Binary& binary, const Location& location, const Standard& standard) {
  const auto& file = binary.file;
  auto& report = *binary.report;
  const auto& architecture = *standard.policy.target.architecture;
  if (file.is_program() && !file.loader.empty() && file.loader != architecture.loader) {
    report.findings.push_back(
        {"loader", std::string(file.loader),
         fmt::format("asks for the loader {}, and the target's is {}", file.loader, architecture.loader),
         fmt::format("Link it against the target's glibc, with -Wl,--dynamic-linker={}.",
                     architecture.loader)});
  }
  check_float_abi(file, report);
  check_pages(file, report, architecture.page_size);
  check_run_path(file, report, location, standard.policy);
  report.kernel = elf::minimum_kernel(file);
  // "3.2" stands for 3.2.0.
  if (!report.kernel.empty() && !standard.kernel.empty() &&
      compare_versions(report.kernel, standard.kernel + ".0.0") > 0) {
    report.findings.push_back(
        {"kernel", report.kernel,
         fmt::format("needs Linux {}, and the target has {}", report.kernel, standard.kernel),
         "Link it against the target's sysroot: the note comes from glibc's start-up files."});
  }
}

}  // namespace rootsmith::audit
