#include "audit/packages/dependencies.hpp"

#include <fmt/format.h>

#include "base/pattern.hpp"
#include "base/shell_patterns.hpp"

namespace rootsmith::audit {
namespace {

std::string epoch_of_package(const Package::Dependency& dependency) {
  return package_knowledge()["epochs"][dependency.name].text_or("0");
}

}  // namespace

std::string with_epoch(const std::string& package, const std::string& release) {
  const auto epoch = package_knowledge()["epochs"][package].text;
  return epoch.empty() ? release : epoch + ":" + release;
}

const yaml::Value* known_package(const std::string& name) {
  for (const auto& row : package_knowledge()["known"].items) {
    const auto patterns = row["packages"].texts();
    if (matches_any(patterns, name) || matches_any(patterns, name.substr(0, name.find('(')))) return &row;
  }
  return nullptr;
}

bool is_of_glibc(const std::string& soname) {
  return target::glibc_libraries().contains(soname) || matches_any({"ld-*", "ld64.so.*"}, soname);
}

bool holds_library(const yaml::Value& row, const std::string& soname) {
  return row["is_libc"].flag_or(false) ? is_of_glibc(soname) : matches_any(row["libraries"].texts(), soname);
}

std::string release_with(const yaml::Value& row, const std::string& version) {
  if (row["is_libc"].flag_or(false)) return glibc_release(version);
  auto [family, number] = target::split_version(version);
  if (family != row["versions"].text) return row["since"][version].text;
  // Debian asks for 7 where the symbol says 7.0.0.
  while (number.ends_with(".0")) number.resize(number.size() - 2);
  return number;
}

std::string least_release_among(const yaml::Value& row, const target::LibraryVersions& libraries) {
  std::string least;
  const auto raise = [&](const std::string& version) {
    if (const auto release = release_with(row, version); compare_versions(release, least) > 0)
      least = release;
  };
  for (const auto& [soname, versions] : libraries) {
    if (versions.empty() || !holds_library(row, soname)) continue;
    std::ranges::for_each(versions, raise);
    for (const auto& each : row["since"].items) {
      if (target::has_version(versions, each.key)) raise(each.key);
    }
  }
  return least;
}

std::string lacked_release(const yaml::Value& row, const std::string& least,
                           const target::Architecture& architecture) {
  std::string first;
  const auto lower = [&](const std::string& release) {
    if (compare_versions(release, least) > 0 && (first.empty() || compare_versions(release, first) < 0))
      first = release;
  };
  if (least.empty()) return first;
  for (const auto& each : row["since"].items) lower(each.text);
  for (const auto& system : target::Systems::shipped().all()) {
    if (const auto* platform = system.platform_for(architecture))
      lower(least_release_among(row, platform->libraries));
  }
  return first;
}

bool is_below_floor(const std::string& lacked, const Package::Dependency& dependency) {
  if (lacked.empty() || dependency.floor.empty()) return false;
  const auto order = compare_versions(epoch_of_package(dependency), dependency.floor_epoch);
  return order == 0 && compare_versions(lacked, dependency.floor) <= 0;
}

std::optional<bool> meets(const Package::Dependency& dependency, const std::string& release) {
  return dependency.takes(epoch_of_package(dependency) + ":" + release);
}

bool is_too_old(const std::string& release, const Package::Dependency& dependency) {
  if (dependency.floor.empty()) return false;
  auto order = compare_versions(epoch_of_package(dependency), dependency.floor_epoch);
  if (order == 0) order = compare_versions(release, dependency.floor);
  return order < 0 || (order == 0 && dependency.is_floor_excluded);
}

bool is_above_ceiling(const std::string& release, const Package::Dependency& dependency) {
  const auto& ceiling = dependency.ceiling;
  if (!ceiling || ceiling->version.empty() || release.empty()) return false;
  auto order = compare_versions(epoch_of_package(dependency), ceiling->epoch);
  // A bound keeps only the numbers of 1.3.dfsg.
  static const Pattern numbers(R"(^[0-9]+(\.[0-9]+)*)");
  const auto own = numbers.groups(release);
  if (order == 0 && (own.empty() || own[0] != ceiling->version))
    order = compare_versions(release, ceiling->version);
  return order > 0 || (order == 0 && !ceiling->is_included);
}

std::optional<LibraryNeed> library_need(const std::string& name) {
  static const Pattern form(R"(^([^(/]+\.so[^(]*)(\(([^)]*)\))?(\(64bit\))?$)");
  const auto parts = form.groups(name);
  if (parts.empty()) return std::nullopt;
  return LibraryNeed{parts[1], parts[3], !parts[4].empty()};
}

Floor floor_of(const Package& package, const yaml::Value& row) {
  const auto of_one = [&](const Package::Dependency& dependency) -> Floor {
    const auto &name = dependency.name, &floor = dependency.floor;
    // Every release is above a floor that lacks the package's epoch.
    if (known_package(name) == &row && !floor.empty() &&
        compare_versions(dependency.floor_epoch, epoch_of_package(dependency)) < 0)
      return {"0", dependency.said};
    if (known_package(name) == &row)
      return {floor, package.kind == Package::Kind::deb
                         ? fmt::format("{} (>= {})", name, with_epoch(name, floor))
                         : fmt::format("{} >= {}", name, floor)};
    const auto need = package.kind == Package::Kind::rpm ? library_need(name) : std::nullopt;
    return need && holds_library(row, need->soname) ? Floor{release_with(row, need->version), name} : Floor();
  };
  const auto is_lower = [](const Floor& left, const Floor& right) {
    return compare_versions(left.version, right.version) < 0;
  };
  Floor highest;
  for (const auto& choice : package.needs) {
    std::optional<Floor> lowest;
    for (const auto& each : choice)
      lowest = lowest ? std::min(*lowest, of_one(each), is_lower) : of_one(each);
    if (lowest) highest = std::max(highest, *lowest, is_lower);
  }
  return highest;
}

}  // namespace rootsmith::audit
