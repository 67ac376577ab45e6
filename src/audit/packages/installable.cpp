// A package may ask for a newer libc than its files need, and its installer then refuses an older system.
#include <fmt/format.h>

#include "audit/packages/dependencies.hpp"

namespace rootsmith::audit {
namespace {

// Why the system's installer refuses the package, as a subject and its words. Empty if it does not.
std::pair<std::string, std::string> refusal(const Package& package, const Standard& standard) {
  const auto& version =
      standard.system != nullptr ? standard.system->libc_version : standard.platform.target.glibc;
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
    return (finding.rule == "glibc" || finding.rule == "libc") &&
           (finding.systems.empty() || std::ranges::count(finding.systems, standard.name) > 0);
  };
  for (const auto* file : files) {
    if (std::ranges::any_of(file->reports[0].findings, says_so_already)) return;
  }
  const auto [subject, words] = refusal(package, standard);
  if (subject.empty()) return;
  Judgement{{{"package", subject, fmt::format("{}, so it cannot be installed on {}", words, standard.who()),
              "Build the package for that system, or leave the system out."}}}
      .add_to(files[0]->reports[0], standard);
}

}  // namespace

void check_installable(std::span<AuditedFile* const> files, const Package& package, const Panel& panel,
                       bool is_survey) {
  const auto refuses = [&](const Standard& standard) { return !refusal(package, standard).first.empty(); };
  // It is then for a system that is newer than all that are known, which is no fault.
  if (is_survey && std::ranges::all_of(panel.standards, refuses)) return;
  for (const auto& standard : panel.standards) check_installable_on(files, package, standard);
}

}  // namespace rootsmith::audit
