#include "lock/changes.hpp"

#include <fmt/format.h>

#include "lock/sources.hpp"

namespace rootsmith::lock {
namespace {

// An image's digest stands for its configuration and layers.
Section without_image_parts(Section section) {
  std::erase_if(section.packages,
                [](const Package& each) { return each.format == Format::oci && each.version.empty(); });
  return section;
}

std::string contents_of(const Section& section) {
  if (section.packages.size() == 1 || patches_in(section) != nullptr) {
    return std::string(trim(section.packages[0].name + " " + section.packages[0].version));
  }
  std::uint64_t bytes = 0;
  for (const auto& package : section.packages) bytes += package.download.size;
  return fmt::format("{} packages", section.packages.size()) + (bytes != 0 ? ", " + human_size(bytes) : "");
}

// A source's tarball and its patches change together, so they are reported as one line.
Strings changed_source(const Section& before, const Section& after) {
  const auto &old = before.packages[0], &now = after.packages[0];
  const bool had_patches = patches_in(before) != nullptr;
  if (had_patches && old.version == now.version) return {};
  return {fmt::format("`{}` {} -> {}{}", now.name,
                      had_patches ? old.version : upstream_version(old.version) + " without Debian's patches",
                      now.version, now.is_security_update ? " (security)" : "")};
}

Strings changed_packages(const Section& before, const Section& after) {
  if (patches_in(after) != nullptr && !before.packages.empty()) return changed_source(before, after);
  std::map<std::string, std::pair<const Package*, const Package*>> by_name;
  for (const auto& package : before.packages) by_name[package.name].first = &package;
  for (const auto& package : after.packages) by_name[package.name].second = &package;
  Strings lines;
  for (const auto& [name, pair] : by_name) {
    const auto [old, now] = pair;
    if (old == nullptr) {
      lines.push_back(fmt::format("added `{}` {}", name, now->version));
    } else if (now == nullptr) {
      lines.push_back(fmt::format("removed `{}` {}", name, old->version));
    } else if (old->version != now->version) {
      lines.push_back(fmt::format("`{}` {} -> {}{}", name, old->version, now->version,
                                  now->is_security_update ? " (security)" : ""));
    } else if (old->download.sha256 != now->download.sha256) {
      lines.push_back(
          fmt::format("`{}` {}: another file, {}", name, now->version, now->download.file_name()));
    }
  }
  return lines;
}

}  // namespace

std::vector<SectionChange> changes_between(const Lock& before, const Lock& after) {
  std::vector<SectionChange> changes;
  for (const auto& [name, whole] : after.sections) {
    const auto section = without_image_parts(whole);
    const auto old = before.sections.find(name);
    if (old == before.sections.end()) {
      changes.push_back({name, "new, " + contents_of(section)});
    } else if (const auto lines = changed_packages(without_image_parts(old->second), section);
               !lines.empty()) {
      changes.push_back({name, "", lines});
    }
  }
  for (const auto& [name, section] : before.sections) {
    if (!after.sections.contains(name)) changes.push_back({name, "removed"});
  }
  return changes;
}

std::string describe_changes(const Lock& before, const Lock& after) {
  std::string text;
  for (const auto& [section, summary, packages] : changes_between(before, after)) {
    text += fmt::format("- {}:{}\n", section, summary.empty() ? "" : " " + summary);
    for (const auto& line : packages) text += "  - " + line + "\n";
  }
  return text;
}

}  // namespace rootsmith::lock
