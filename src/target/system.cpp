#include "target/system.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "target/name.hpp"

namespace rootsmith::target {
namespace {

bool is_older_system(const System& left, const System& right) {
  if (left.libc.is_usual != right.libc.is_usual) return left.libc.is_usual;
  if (left.libc.name != right.libc.name) return left.libc.name < right.libc.name;
  if (const auto order = compare_versions(left.libc_version, right.libc_version); order != 0)
    return order < 0;
  return left.is_policy != right.is_policy ? left.is_policy : compare_versions(left.name, right.name) < 0;
}

}  // namespace

const Platform* System::platform_for(const Architecture& architecture) const {
  for (const auto& platform : platforms) {
    if (platform.target.architecture->name == architecture.name) return &platform;
  }
  // ARMv6 programs run on ARMv7.
  for (const auto& platform : platforms) {
    const auto& port = *platform.target.architecture;
    if (port.same_machine(architecture) && port.abi() == architecture.abi()) return &platform;
  }
  return nullptr;
}

Systems::Systems(const std::vector<fs::path>& folders, const Table& targets) {
  SystemFiles known;
  auto every_folder = folders;
  every_folder.push_back(shipped_path("systems"));
  for (const auto& folder : every_folder) {
    const fs::directory_iterator listing(folder);
    for (const auto& file : std::set<fs::path>(begin(listing), end(listing))) {
      if (file.extension() == ".yaml" && find(file.stem()) == nullptr)
        all_.push_back(read_system(file, targets, known));
    }
  }
  std::ranges::sort(all_, is_older_system);
}

const Systems& Systems::shipped() {
  static const Systems systems({}, Table::shipped());
  return systems;
}

const System* Systems::find(const std::string& name) const {
  const auto wanted = lower_case(name);
  const auto found = std::ranges::find_if(all_, [&](const System& system) {
    return lower_case(system.name) == wanted || std::ranges::count(system.aliases, wanted) > 0;
  });
  return found != all_.end() ? &*found : nullptr;
}

const System& Systems::at(const std::string& name) const {
  return *Name::of_system(name, Table::shipped(), *this).system;
}

LibraryVersions Systems::libraries_with_glibc(const std::string& floor) const {
  std::vector<const System*> distributions;
  for (const auto& system : all_) {
    if (!system.is_policy && system.libc.is_usual) distributions.push_back(&system);
  }
  const auto is_everywhere = [&](const std::string& name) {
    return std::ranges::all_of(
        distributions, [&](const System* system) { return system->platforms[0].libraries.contains(name); });
  };
  auto libraries = glibc_libraries();
  // A later glibc may come with an older GCC.
  for (const auto* system : distributions) {
    if (floor.empty() || compare_versions(system->libc_version, floor) < 0) continue;
    for (const auto& [name, versions] : system->platforms[0].libraries) {
      if (!is_everywhere(name)) continue;
      auto& kept = libraries.try_emplace(name, versions).first->second;
      const auto is_kept = [&](const std::string& version) { return has_version(kept, version); };
      if (std::ranges::all_of(versions, is_kept)) kept = versions;
    }
  }
  return libraries;
}

std::pair<std::string, std::string> split_version(const std::string& version) {
  const auto at = version.rfind('_');
  const auto number = at == std::string::npos ? "" : version.substr(at + 1);
  if (number.empty() || number[0] < '0' || number[0] > '9') return {version, ""};
  return {version.substr(0, at), number};
}

bool has_version(const Strings& newest, const std::string& version) {
  if (std::ranges::count(newest, version) > 0) return true;
  const auto [family, number] = split_version(version);
  if (number.empty()) return false;
  std::optional<bool> by_parent;
  for (const auto& each : newest) {
    const auto [own_family, own_number] = split_version(each);
    const bool is_within = compare_versions(number, own_number) <= 0;
    if (own_family == family) return is_within;
    // GLIBCXX_LDBL_3.4.21 came with GLIBCXX_3.4.21, but CXXABI_TM_1 counts on its own.
    if (family.starts_with(own_family + "_") && number.find('.') != std::string::npos) by_parent = is_within;
  }
  return by_parent.value_or(false);
}

}  // namespace rootsmith::target
