#include "audit/standard.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "audit/describe.hpp"
#include "audit/packages/dependencies.hpp"
#include "elf/records.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

void require_known_releases(const target::System& system) {
  Strings known;
  for (const auto& row : package_knowledge()["known"].items) {
    if (!row["libraries"]) continue;
    for (const auto& name : row["packages"].texts()) known.push_back(name);
  }
  for (const auto& [name, release] : system.releases) {
    if (std::ranges::count(known, name) == 0)
      throw UsageError(fmt::format("the system {} gives the release of '{}', which the audit does not know",
                                   system.name, name),
                       "Remove it from 'releases', or name one of " + join(known, ", ") + ".");
  }
}

void require_version(const std::string& version, const char* of, const char* example) {
  const auto parts = split(version, '.');
  const bool is_valid = version.find_first_not_of("0123456789.") == std::string::npos && parts.size() >= 2 &&
                        join(parts, ".") == version;
  if (version.empty() || is_valid) return;
  throw UsageError(fmt::format("'{}' is not a version of {}", version, of),
                   fmt::format("Write it as {}.", example));
}

std::string kernel_of_headers(const Sysroot& sysroot) {
  const auto* header = sysroot.tree.follow("usr/include/linux/version.h");
  if (header == nullptr || header->kind != tree::Kind::file) return {};
  const auto text = sysroot.contents->read_text(header->content.digest);
  constexpr std::string_view macro = "LINUX_VERSION_CODE";
  const auto at = text.find(macro);
  const auto code = at == std::string::npos ? 0 : std::strtoul(text.c_str() + at + macro.size(), nullptr, 10);
  return code == 0 ? "" : fmt::format("{}.{}.{}", code >> 16, code >> 8 & 255, code & 255);
}

bool is_of_machine(const elf::File& file, const target::Architecture& architecture) {
  return architecture.elf_machine == file.machine && architecture.bits == file.bits &&
         architecture.big_endian == file.big_endian;
}

target::LibraryVersions listed_libraries(const Policy& policy) {
  return policy.libraries ? *policy.libraries : libraries_of_target(policy);
}

tree::Tree files_of_target(const Policy& policy) {
  if (!policy.has_derived_sysroot) return policy.sysroot->tree;
  auto listed = listed_libraries(policy);
  std::erase_if(listed, [](const auto& library) { return library.second.empty(); });
  return policy.sysroot->tree.filter(
      [&](const auto& path, const auto&) { return !listed.contains(tree::name_of(path)); });
}

target::Platform plain_platform(const target::Architecture& architecture) {
  return {.target = baseline(architecture),
          .page_size = architecture.page_size,
          .folders = usual_folders(architecture)};
}

}  // namespace

const target::Architecture* architecture_of(const elf::File& file) {
  const target::Architecture* found = nullptr;
  // The last matching row wins, so that a hard-float ARM file is taken for ARMv7 and not ARMv6.
  for (const auto* row : target::Table::shipped().all()) {
    if (!row->libc.is_usual || !is_of_machine(file, *row)) continue;
    if (found == nullptr || is_soft_float(*row) == elf::is_soft_float(file)) found = row;
  }
  return found;
}

target::LibraryVersions libraries_of_target(const Policy& policy) {
  const auto* architecture = policy.target.architecture;
  if (architecture != nullptr && !architecture->libc.is_usual) return {};
  if (policy.only_glibc || policy.target.glibc.empty()) return target::glibc_libraries();
  return target::Systems::shipped().libraries_with_glibc(policy.target.glibc);
}

Panels::Panels(const Policy& policy) : policy_(policy) {
  require_version(policy.target.glibc, "glibc", "2.17");
  require_version(policy.kernel, "Linux", "3.10");
  for (const auto& each : policy.systems) require_known_releases(each.system);
  if (policy.sysroot) sysroot_.emplace(files_of_target(policy), *policy.sysroot->contents, "the sysroot's /");
  if (policy.target.architecture != nullptr) panel_for(*policy.target.architecture, nullptr);
}

void Panels::finish(Standard& standard) const {
  auto& platform = standard.platform;
  const auto& asked = policy_.target;
  if (!asked.cpu.empty()) platform.target = with_cpu(platform.target, asked.cpu);
  if (!asked.fpu.empty()) platform.target.fpu = asked.fpu;
  if (!policy_.kernel.empty()) platform.kernel = policy_.kernel;
  const auto* root = standard.root;
  if (root != nullptr) platform.folders = loader_folders(*root, standard.architecture(), platform.folders);
  standard.libc_version = standard.system != nullptr ? standard.system->libc_version : platform.target.glibc;
  if (standard.libc_version.empty() && root != nullptr)
    standard.libc_version = libc_version_of(*root, standard.architecture(), platform.folders);
  standard.family = policy_.any_cpu ? nullptr : cpu::family_of(standard.architecture());
  if (standard.family != nullptr)
    standard.features = cpu::features_of(*standard.family, platform.target.cpu, platform.target.fpu);
}

Standard Panels::of_target(const target::Architecture& architecture) const {
  Standard standard{.platform = plain_platform(architecture),
                    .root = sysroot_ ? &*sysroot_ : nullptr,
                    .is_complete = policy_.only_glibc || (sysroot_ && policy_.systems.empty())};
  standard.platform.target.glibc = policy_.target.glibc;
  standard.platform.libraries = listed_libraries(policy_);
  for (const auto& name : glibc_libraries_lacked(standard.platform.target))
    standard.platform.libraries.erase(name);
  if (sysroot_) standard.platform.kernel = kernel_of_headers(*policy_.sysroot);
  return standard;
}

const Panel* Panels::panel_for(const target::Architecture& architecture, const Input* own) {
  const std::lock_guard lock(mutex_);
  const std::pair key(architecture.port_name(), own);
  if (const auto found = panels_.find(key); found != panels_.end()) return &found->second;
  Panel panel{.architecture = &architecture, .is_own_system = own != nullptr};
  auto& standards = panel.standards;
  if (own != nullptr) {
    standards.push_back({"its own system", nullptr, plain_platform(architecture), own, true});
  } else {
    if (policy_.systems.empty() || sysroot_ || !policy_.target.glibc.empty())
      standards.push_back(of_target(architecture));
    for (const auto& [system, root] : policy_.systems) {
      const auto* platform = system.platform_for(architecture);
      if (platform != nullptr) standards.push_back({system.name, &system, *platform, root.get(), true});
      if (platform == nullptr && !policy_.surveys) panel.absent.push_back(system.name);
    }
  }
  for (auto& standard : standards) finish(standard);
  return &(panels_[key] = std::move(panel));
}

bool Panels::is_own_system(const Input& input) {
  if (!policy_.surveys) return false;
  const std::lock_guard lock(mutex_);
  const auto [known, is_new] = own_architectures_.try_emplace(&input);
  if (is_new) known->second = input.own_architecture();
  return known->second != nullptr;
}

const Panel* Panels::of(const elf::File& file, const Input& input) {
  const bool is_own = is_own_system(input);
  const auto* architecture =
      policy_.target.triple.empty() ? architecture_of(file) : policy_.target.architecture;
  if (is_own) {
    const std::lock_guard lock(mutex_);
    architecture = own_architectures_.at(&input);
  }
  if (architecture == nullptr || !is_of_machine(file, *architecture)) return nullptr;
  return panel_for(*architecture, is_own ? &input : nullptr);
}

std::vector<const Panel*> Panels::all() const {
  std::vector<const Panel*> all;
  for (const auto& each : panels_) all.push_back(&each.second);
  return all;
}

}  // namespace rootsmith::audit
