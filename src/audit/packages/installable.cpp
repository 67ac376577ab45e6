// An installer refuses a system whose libraries are older or newer than the package asks for, even if the
// package's files would run there.
#include <fmt/format.h>

#include "audit/packages/dependencies.hpp"

namespace rootsmith::audit {
namespace {

// Why an installer refuses a package, as a finding's subject and the start of its message. Empty if it does
// not.
using Refusal = std::pair<std::string, std::string>;

const std::string& libc_release(const Standard& standard) {
  return standard.system != nullptr ? standard.system->libc_version : standard.platform.target.glibc;
}

// Empty if only symbol versions hint at it.
std::string stated_release(const yaml::Value& row, const Standard& standard) {
  if (row["is_libc"].flag_or(false)) return libc_release(standard);
  if (standard.system == nullptr) return {};
  for (const auto& [name, release] : standard.system->releases) {
    if (known_package(name) == &row) return release;
  }
  return {};
}

// In the order of how well a choice is met, which is as well as its best alternative.
enum class Met { no, unknown, yes };

// The system's release is at least the one that its symbol versions show, and before the next that adds one.
Met met_by_symbols(const Package::Dependency& dependency, const yaml::Value& row, const Standard& standard) {
  const auto least = least_release_among(row, standard.platform.libraries);
  if (least.empty()) {
    // The installer must fetch it, in a release that is not known.
    const bool takes_any = !dependency.ceiling && !is_too_old(row["first"].text_or("0"), dependency);
    return takes_any || !row["libraries"] ? Met::yes : Met::unknown;
  }
  const auto lacked = lacked_release(row, least, standard.architecture());
  if (is_above_ceiling(least, dependency) || is_below_floor(lacked, dependency)) return Met::no;
  const auto& ceiling = dependency.ceiling;
  const bool is_under_ceiling =
      !ceiling || (!lacked.empty() && (ceiling->version == lacked || !is_above_ceiling(lacked, dependency)));
  return is_under_ceiling && !is_too_old(least + ".0.0", dependency) ? Met::yes : Met::unknown;
}

// For RPM's need of a symbol version, as in libstdc++.so.6(GLIBCXX_3.4.32)(64bit).
bool lacks_version(const LibraryNeed& need, const Standard& standard) {
  const auto& libraries = standard.platform.libraries;
  const auto found = libraries.find(need.soname);
  return found != libraries.end() && !found->second.empty() && !need.version.empty() &&
         !is_of_glibc(need.soname) && need.is_wide == (standard.architecture().bits == 64) &&
         !target::has_version(found->second, need.version);
}

Met how_met(const Package::Dependency& dependency, const Package& package, const Standard& standard) {
  if (const auto need = package.kind == Package::Kind::rpm ? library_need(dependency.name) : std::nullopt)
    return lacks_version(*need, standard) && std::ranges::count(package.provides, dependency.name) == 0
               ? Met::no
               : Met::yes;
  const auto* row = dependency.said.empty() ? nullptr : known_package(dependency.name);
  if (row == nullptr || !standard.libc().is_usual) return Met::yes;
  const bool is_libc = (*row)["is_libc"].flag_or(false);
  const auto release = stated_release(*row, standard);
  if (release.empty()) return is_libc ? Met::yes : met_by_symbols(dependency, *row, standard);
  // Another distribution's package, such as zlib for zlib1g, has only the numbers in common.
  const bool is_spelled_alike =
      is_libc || standard.system->releases.contains(dependency.name.substr(0, dependency.name.find('(')));
  const auto is_met = is_spelled_alike && dependency.takes
                          ? meets(dependency, release)
                          : !is_above_ceiling(release, dependency) && !is_too_old(release, dependency);
  return !is_met ? Met::unknown : *is_met ? Met::yes : Met::no;
}

// The package's bounds that the system meets just that well.
std::vector<Refusal> bounds_met(Met how, const Package& package, const Standard& standard) {
  const auto is_so = [&](const Package::Choice& choice) {
    auto best = Met::no;
    for (const auto& each : choice) best = std::max(best, how_met(each, package, standard));
    return best == how;
  };
  std::vector<Refusal> all;
  for (const auto& [said, met_by] : package.conditions) {
    if (std::ranges::any_of(met_by, is_so)) all.emplace_back(said, "is in a package that says " + said);
  }
  for (const auto& choice : package.needs) {
    if (!is_so(choice)) continue;
    Strings alternatives;
    for (const auto& each : choice) alternatives.push_back(each.said.empty() ? each.name : each.said);
    const auto said = join(alternatives, " | ");
    all.emplace_back(said, "is in a package that asks for " + said);
  }
  return all;
}

Refusal refusal_of_old_libc(const Package& package, const Standard& standard) {
  const auto& version = libc_release(standard);
  if (version.empty()) return {};
  std::string tag;
  for (const auto& platform :
       package.kind == Package::Kind::wheel ? platforms_of(package) : std::vector<PackagePlatform>()) {
    const auto& system = platform.system;
    if (!system ||
        (system->libc.name == standard.libc().name && compare_versions(system->libc_version, version) <= 0))
      return {};
    if (tag.empty()) tag = platform.name;
  }
  if (!tag.empty()) return {tag, "is in a wheel with the tag " + tag};
  for (const auto& row : package_knowledge()["known"].items) {
    if (!row["is_libc"].flag_or(false) || !standard.libc().is_usual) continue;
    const auto floor = floor_of(package, row);
    if (compare_versions(floor.version, version) > 0)
      return {floor.said, "is in a package that asks for " + floor.said};
  }
  return {};
}

void check_installable_on(std::span<AuditedFile* const> files, const Package& package,
                          const Standard& standard) {
  const auto says_so_already = [&](const Finding& finding) {
    return (finding.rule == "glibc" || finding.rule == "libc" || finding.rule == "version") &&
           (finding.systems.empty() || std::ranges::count(finding.systems, standard.name) > 0);
  };
  for (const auto* file : files) {
    if (std::ranges::any_of(file->reports[0].findings, says_so_already)) return;
  }
  auto refusal = refusal_of_old_libc(package, standard);
  if (const auto unmet = bounds_met(Met::no, package, standard); refusal.first.empty() && !unmet.empty())
    refusal = unmet[0];
  Judgement judgement;
  if (const auto& [subject, words] = refusal; !subject.empty()) {
    judgement.findings.push_back({"package", subject,
                                  fmt::format("{}, so it cannot be installed on {}", words, standard.who()),
                                  "Build the package for that system, or leave the system out."});
  } else {
    for (const auto& [bound, said] : bounds_met(Met::unknown, package, standard))
      judgement.notes.push_back({"bound", bound, said + ", and the system's exact release is not known"});
  }
  std::move(judgement).add_to(files[0]->reports[0], standard);
}

}  // namespace

void check_installable(std::span<AuditedFile* const> files, const Package& package, const Panel& panel,
                       bool is_survey) {
  const auto refuses = [&](const Standard& standard) {
    return !refusal_of_old_libc(package, standard).first.empty();
  };
  // A package for a system that is newer than all the known ones has no fault.
  if (is_survey && std::ranges::all_of(panel.standards, refuses)) return;
  for (const auto& standard : panel.standards) check_installable_on(files, package, standard);
}

}  // namespace rootsmith::audit
