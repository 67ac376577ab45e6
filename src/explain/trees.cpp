#include "explain/trees.hpp"

#include <fmt/format.h>

#include "explain/content.hpp"
#include "packages/deb/control.hpp"
#include "tree/difference.hpp"

namespace rootsmith::explain {
namespace {

constexpr std::size_t most_explained_files = 200;

using Names = std::map<std::string, std::string>;

Names installed_versions(const tree::Tree& system, const tree::Contents& contents) {
  Names versions;
  const auto* status = system.find("var/lib/dpkg/status");
  if (status == nullptr || status->kind != tree::Kind::file) return versions;
  const auto text = contents.read_text(status->content.digest);
  for (const auto paragraph : packages::deb::split_stanzas(text)) {
    const packages::deb::Stanza stanza(paragraph);
    versions[std::string(stanza["Package"])] = stanza["Version"];
  }
  return versions;
}

void add_file_owners(Names& owners, const tree::Tree& system, const tree::Contents& contents) {
  const auto lists = system.subtree("var/lib/dpkg/info");
  for (const auto& [name, entry] : lists.entries()) {
    if (!name.ends_with(".list") || entry.kind != tree::Kind::file) continue;
    const auto package = name.substr(0, std::min(name.find(':'), name.rfind('.')));
    for (const auto& path : split(contents.read_text(entry.content.digest), '\n')) {
      const auto place = system.resolve(path, false);
      const auto* file = place ? system.find(*place) : nullptr;
      if (file != nullptr && file->kind != tree::Kind::directory) owners[*place] = package;
    }
  }
}

// "1 -> 2", by package.
Names version_changes(const Names& before, const Names& after) {
  Names changes;
  for (const auto& [name, version] : before) {
    if (!after.contains(name)) changes[name] = version + " -> none";
  }
  for (const auto& [name, version] : after) {
    if (const auto old = before.contains(name) ? before.at(name) : "none"; old != version)
      changes[name] = old + " -> " + version;
  }
  return changes;
}

std::string entry_text(const tree::Entry& entry) {
  return entry.kind == tree::Kind::link   ? "a link to " + entry.target
         : entry.kind == tree::Kind::file ? "a file"
                                          : "a folder";
}

Strings metadata_changes(const tree::Entry& old, const tree::Entry& now) {
  if (old.kind != now.kind || old.target != now.target) return {entry_text(old) + " -> " + entry_text(now)};
  Strings changes;
  if (old.mode != now.mode) changes.push_back(fmt::format("mode {:04o} -> {:04o}", old.mode, now.mode));
  if (old.attributes != now.attributes) changes.emplace_back("extended attributes");
  if (old.uid != now.uid || old.gid != now.gid)
    changes.push_back(fmt::format("owner {}:{} -> {}:{}", old.uid, old.gid, now.uid, now.gid));
  return changes;
}

}  // namespace

Findings compare_trees(const tree::Tree& before, const tree::Tree& after, const tree::Contents& contents) {
  Findings findings;
  const auto changed =
      version_changes(installed_versions(before, contents), installed_versions(after, contents));
  for (const auto& [name, change] : changed) findings.push_back({"package", name, {change}});
  Names owners;
  if (!changed.empty()) {
    add_file_owners(owners, before, contents);
    add_file_owners(owners, after, contents);
  }
  std::size_t explained = 0;
  for (const auto& [path, change] : tree::differences(before, after)) {
    auto& details = findings.emplace_back(Finding{tree::name_of(change), path}).details;
    const auto* old = before.find(path);
    const auto* now = after.find(path);
    if (old != nullptr && now != nullptr) details = metadata_changes(*old, *now);
    if (const auto owner = owners.find(path); owner != owners.end() && changed.contains(owner->second)) {
      details.push_back(fmt::format("from {} {}", owner->second, changed.at(owner->second)));
    } else if (old != nullptr && now != nullptr && old->kind == now->kind && old->content != now->content &&
               std::max(old->content.size, now->content.size) <= largest_explained_file &&
               ++explained <= most_explained_files) {
      append(details, explain_content(contents.read_text(old->content.digest),
                                      contents.read_text(now->content.digest)));
    }
  }
  return findings;
}

}  // namespace rootsmith::explain
