// The versions that a package asks for, held against those that its files need.
#include <fmt/format.h>

#include "audit/packages/dependencies.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

// The newest version of the same family that an RPM requires of a library. Empty if it requires none.
std::string newest_required(const Package& package, const std::string& soname, const std::string& version) {
  std::string newest;
  for (const auto& choice : package.needs) {
    const auto need = choice[0].name.starts_with(soname + "(") ? library_need(choice[0].name) : std::nullopt;
    if (need && target::split_version(need->version).first == target::split_version(version).first &&
        (newest.empty() || is_earlier_version(newest, need->version)))
      newest = need->version;
  }
  return newest;
}

class NeedsCheck {
 public:
  NeedsCheck(const Package& package, const Input& input) : package_(package) {
    for (const auto& item : input.tree().entries()) shipped_.insert(tree::name_of(item.first));
    // Debian puts the needs of optional plug-ins under Recommends.
    auto with_wishes = package;
    std::ranges::copy(package.wishes, std::back_inserter(with_wishes.needs));
    for (const auto& each : package.conditions)
      std::ranges::copy(each.met_by, std::back_inserter(with_wishes.needs));
    for (const auto& row : package_knowledge()["known"].items)
      floors_.emplace_back(&row, floor_of(with_wishes, row));
  }

  // Only the newest version that the file needs is reported, for each known package and each other library.
  void check(AuditedFile& file) const {
    std::map<std::string, Finding> newest;
    for (const auto& need : file.linkage->needs) {
      if (need.weak || shipped_.contains(need.library)) continue;
      const auto [said, remedy] = understated(need, file);
      auto& kept = newest[said];
      if (!kept.subject.empty() && !is_earlier_version(kept.subject, need.version)) continue;
      kept = {
          "package", need.version,
          fmt::format("needs {} of {}, and its package asks only for {}", need.version, need.library, said),
          remedy + ", or build the file against that older version."};
    }
    newest.erase("");
    for (auto& each : newest) file.faults.push_back({"", std::move(each.second)});
  }

 private:
  // The dependency that asks for too little, and the start of a remedy. Empty if none does.
  std::pair<std::string, std::string> understated(const Linkage::Need& need, const AuditedFile& file) const {
    const auto requirement = [&](const std::string& version) {
      return fmt::format("{}({}){}", need.library, version, file.linkage->bits == 64 ? "(64bit)" : "");
    };
    const auto remedy = [&](const std::string& said, const std::string& release) {
      const auto name = said.substr(0, said.find(' '));
      return package_.kind == Package::Kind::rpm
                 ? fmt::format("Add 'Requires: {}'", requirement(need.version))
                 : fmt::format("Write '{} (>= {})' in Depends", name, with_epoch(name, release));
    };
    for (const auto& [row, floor] : floors_) {
      const auto release = holds_library(*row, need.library) ? release_with(*row, need.version) : "";
      if (release.empty() || floor.version.empty()) continue;
      if (compare_versions(release, floor.version) <= 0) return {};
      return {floor.said, remedy(floor.said, release)};
    }
    const auto required = newest_required(package_, need.library, need.version);
    if (required.empty() || !is_earlier_version(required, need.version)) return {};
    return {requirement(required), remedy("", "")};
  }

  const Package& package_;
  std::set<std::string> shipped_;
  std::vector<std::pair<const yaml::Value*, Floor>> floors_;
};

}  // namespace

void check_package_needs(std::span<AuditedFile* const> files, const Package& package) {
  if (package.needs.empty()) return;
  const NeedsCheck needs(package, *files[0]->location.input);
  for (auto* file : files) {
    if (file->linkage != nullptr) needs.check(*file);
  }
}

}  // namespace rootsmith::audit
