#include <cxxabi.h>
#include <elf.h>
#include <fmt/format.h>

#include "audit/rules/rules.hpp"
#include "elf/go.hpp"
#include "elf/records.hpp"

namespace rootsmith::audit {
namespace {

std::string machine_name(const elf::File& file) {
  if (const auto* row = architecture_of(file)) return file.machine == EM_ARM ? "arm" : row->name;
  return fmt::format("ELF machine {} ({}-bit, {}-endian)", file.machine, file.bits,
                     file.big_endian ? "big" : "little");
}

// The release of glibc that an object's symbol shows, by its version or by a name that only newer headers
// use.
std::string release_implied_by(std::string_view symbol) {
  if (const auto at = symbol.rfind('@'); at != std::string_view::npos)
    return glibc_release(symbol.substr(at + 1));
  if (symbol.starts_with("__isoc23_")) return "2.38";
  if (symbol == "__libc_single_threaded") return "2.32";
  return symbol == "fcntl64" ? "2.28" : symbol == "__fdelt_chk" ? "2.15" : "";
}

void merge_findings(std::vector<Finding>& all, std::vector<Finding>& more, const std::string& system) {
  for (auto& finding : more) {
    const auto same = std::ranges::find_if(all, [&](const Finding& each) {
      return each.rule == finding.rule && each.subject == finding.subject && each.message == finding.message;
    });
    auto& kept = same != all.end() ? *same : all.emplace_back(std::move(finding));
    if (!system.empty() && std::ranges::count(kept.systems, system) == 0) kept.systems.push_back(system);
  }
}

}  // namespace

void Judgement::add_to(FileReport& report, const Standard& standard) && {
  const auto system = standard.system != nullptr ? standard.name : "";
  merge_findings(report.findings, findings, system);
  merge_findings(report.notes, notes, system);
}

std::map<std::string, std::vector<Cause>> implied_releases(const elf::File& object) {
  std::map<std::string, std::vector<Cause>> by_release;
  for (const auto& symbol : object.symbols) {
    if (!object.is_object() || symbol.defined || symbol.binding != STB_GLOBAL) continue;
    const auto release = release_implied_by(symbol.name);
    if (!release.empty()) by_release[release].push_back({.symbol = std::string(symbol.name)});
  }
  return by_release;
}

KernelNeed kernel_need(const elf::File& file) {
  KernelNeed need{elf::minimum_kernel(file)};
  const auto go = elf::go_release(file);
  if (go.empty()) return need;
  static const auto knowledge = yaml::read_yaml(shipped_path("systems/common/go.yaml"));
  const auto is_set = [&](const yaml::Value& setting) {
    return elf::go_build_setting(file, setting.key).starts_with(setting.text);
  };
  for (const auto& row : knowledge["kernels"].items) {
    if (compare_versions(go, row["since"].text) >= 0 && std::ranges::all_of(row["settings"].items, is_set) &&
        compare_versions(row["linux"].text, need.version) >= 0)
      need = {row["linux"].text, go};
  }
  return need;
}

void add_facts(const elf::File& file, FileReport& report) {
  const bool is_static = file.loader.empty() && file.libraries.empty();
  report.kind = file.is_object()     ? "object"
                : !file.is_program() ? "shared library"
                : is_static          ? "static program"
                                     : "program";
  report.machine = machine_name(file);
  report.kernel = kernel_need(file).version;
  report.libraries = {file.libraries.begin(), file.libraries.end()};
  const auto need_glibc = [&](const std::string& release) {
    if (compare_versions(release, report.glibc) > 0) report.glibc = release;
  };
  for (const auto& [index, version] : file.versions) {
    if (version.library.empty()) continue;
    report.versions[std::string(version.library)].emplace_back(version.name);
    if (!version.weak) need_glibc(glibc_release(version.name));
  }
  for (auto& each : report.versions) std::ranges::sort(each.second, is_earlier_version);
  for (const auto& each : implied_releases(file)) need_glibc(each.first);
  if (file.dynamic.contains(DT_RELR) && !file.libraries.empty() && !report.glibc.empty())
    need_glibc(glibc_release(packed_relocations));
}

std::optional<Finding> newer_glibc(const std::string& version, const Standard& standard) {
  const auto release = glibc_release(version);
  const auto& floor = standard.platform.target.glibc;
  if (release.empty() || floor.empty() || compare_versions(release, floor) <= 0) return std::nullopt;
  return Finding{"glibc", version,
                 fmt::format("needs glibc {} ({}), and {} has {}", release, version, standard.who(), floor),
                 version == packed_relocations ? "Link it without -z pack-relative-relocs."
                                               : "Build it against the target's sysroot."};
}

std::string demangle(std::string_view name) {
  std::string plain(name);
  if (!name.starts_with("_Z")) return plain;
  const std::unique_ptr<char, void (*)(void*)> readable(
      abi::__cxa_demangle(plain.c_str(), nullptr, nullptr, nullptr), std::free);
  return readable ? readable.get() : plain;
}

}  // namespace rootsmith::audit
