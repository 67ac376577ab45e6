#include "lock/changes.hpp"

#include <fmt/format.h>

namespace rootsmith::lock {
namespace {

std::string contents_of(const Section& section) {
  if (section.packages.size() == 1) {
    return std::string(trim(section.packages[0].name + " " + section.packages[0].version));
  }
  std::uint64_t bytes = 0;
  for (const auto& package : section.packages) bytes += package.download.size;
  return fmt::format("{} packages", section.packages.size()) + (bytes != 0 ? ", " + human_size(bytes) : "");
}

std::string changed_packages(const Section& before, const Section& after) {
  std::map<std::string, std::pair<const Package*, const Package*>> by_name;
  for (const auto& package : before.packages) by_name[package.name].first = &package;
  for (const auto& package : after.packages) by_name[package.name].second = &package;
  std::string lines;
  for (const auto& [name, pair] : by_name) {
    const auto [old, now] = pair;
    if (old == nullptr) {
      lines += fmt::format("  - added `{}` {}\n", name, now->version);
    } else if (now == nullptr) {
      lines += fmt::format("  - removed `{}` {}\n", name, old->version);
    } else if (old->version != now->version) {
      lines += fmt::format("  - `{}` {} -> {}\n", name, old->version, now->version);
    } else if (old->download.sha256 != now->download.sha256) {
      lines += fmt::format("  - `{}` {}: another file, {}\n", name, now->version, now->download.file_name());
    }
  }
  return lines;
}

}  // namespace

std::string describe_changes(const Lock& before, const Lock& after) {
  std::string text;
  for (const auto& [name, section] : after.sections) {
    const auto old = before.sections.find(name);
    if (old == before.sections.end()) {
      text += fmt::format("- {}: new, {}\n", name, contents_of(section));
    } else if (const auto lines = changed_packages(old->second, section); !lines.empty()) {
      text += fmt::format("- {}:\n{}", name, lines);
    }
  }
  for (const auto& [name, section] : before.sections) {
    if (!after.sections.contains(name)) text += fmt::format("- {}: removed\n", name);
  }
  return text;
}

}  // namespace rootsmith::lock
