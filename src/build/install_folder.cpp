#include "build/install_folder.hpp"

#include <fmt/format.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/pattern.hpp"
#include "base/place_error.hpp"
#include "base/progress.hpp"
#include "build/folder_switch.hpp"
#include "build/own_folders.hpp"
#include "tree/difference.hpp"
#include "tree/folder.hpp"

namespace rootsmith::build {
namespace {

// Hashes files without storing them, which is enough to compare trees.
class DigestsOnly : public tree::Contents {
 public:
  tree::Blob add(const Producer& producer) override {
    Hasher hasher;
    producer([&](std::string_view piece) { hasher.update(piece); });
    return {hasher.finish(), hasher.size()};
  }
  void read(const Digest&, const Sink&) const override {
    throw std::logic_error("DigestsOnly holds no contents");
  }
};

// A link may lead to a folder that is yet to be made. A cycle of links throws.
fs::path place_behind(const fs::path& typed) {
  fs::path place;
  for (const auto& name : fs::absolute(typed)) {
    if (name.empty() || name == ".") continue;
    place = name == ".." ? place.parent_path() : place / name;
    if (!fs::is_symlink(place)) continue;
    place = fs::exists(place) ? fs::canonical(place)
                              : place_behind(place.parent_path() / fs::read_symlink(place));
  }
  return place;
}

fs::path nearest_existing(fs::path place) {
  while (!fs::exists(place)) place = place.parent_path();
  return place;
}

void require_writable(const fs::path& typed, const fs::path& existing) {
  const auto refuse = [&](const std::string& cause) {
    return UsageError(fmt::format("cannot install into {}: {}{}", typed.string(), existing.string(), cause),
                      "Choose a folder that you can write.");
  };
  if (!fs::is_directory(existing)) throw refuse(" is not a folder");
  if (::access(existing.c_str(), W_OK | X_OK) != 0)
    throw refuse(": " + std::generic_category().message(errno));
}

// The folder may be meant for another machine or another mount, so this only warns.
void warn_if_unusable(const fs::path& place) {
  if (struct statvfs mount{}; ::statvfs(place.c_str(), &mount) == 0 && (mount.f_flag & ST_NOEXEC) != 0)
    progress::warn(place.string() + " is mounted noexec, so the toolchain cannot start from there");
}

// PATH and LD_LIBRARY_PATH have no way to quote these.
void require_searchable(const fs::path& typed, const fs::path& place) {
  static const Pattern special("[:;\n]|\\$(\\{(ORIGIN|LIB|PLATFORM)\\}|(ORIGIN|LIB|PLATFORM)(/|$))");
  const auto found = special.groups(place.string());
  if (found.empty()) return;
  throw UsageError(
      fmt::format("cannot install into {}: {} has {} in it, so it cannot be on {}", typed.string(),
                  place.string(), found[0] == "\n" ? "a line break" : "'" + found[0] + "'",
                  found[0] == ":" || found[0] == "\n" ? "PATH" : "LD_LIBRARY_PATH"),
      "Choose a folder whose whole path lacks that.");
}

std::set<std::string> top_names(const tree::Tree& files) {
  std::set<std::string> names;
  for (const auto& item : files.entries()) names.insert(item.first.substr(0, item.first.find('/')));
  return names;
}

tree::Tree read_entries(const fs::path& folder, const std::set<std::string>& names) {
  DigestsOnly digests;
  tree::Tree present;
  for (const auto& name : names) {
    const auto entry = folder / name;
    if (fs::is_symlink(entry)) {
      present.put(name, tree::Entry::link(fs::read_symlink(entry).string()));
    } else if (fs::is_directory(entry)) {
      present.overlay(tree::read_folder(entry, digests), name);
    } else if (fs::is_regular_file(entry)) {
      present.put(name, tree::read_entry(entry, digests));
    }
  }
  return present;
}

}  // namespace

InstallFolder::InstallFolder(fs::path typed, std::vector<fs::path> specs)
    : typed_(std::move(typed)), path_(place_behind(typed_)), specs_(std::move(specs)) {
  require_searchable(typed_, path_);
  require_writable(typed_, nearest_existing(path_));
  if (!fs::exists(path_)) return;
  const FolderSwitch settled(path_);
  replaceable_names({});
}

// These may be in a folder that counts as empty: the lock of a target's name is written into the current
// folder, and a new file system has a lost+found.
bool InstallFolder::may_lie_about(const std::string& name) const {
  return name.ends_with(".lock") || name == "lost+found" || name.starts_with(".partial-") ||
         std::ranges::count(specs_, path_ / name) > 0;
}

// Returns the folder's entries that the installation removes or adds. Throws if a user's file would be lost.
std::set<std::string> InstallFolder::replaceable_names(const tree::Tree& files) const {
  tree::Tree installed;
  if (fs::is_regular_file(path_ / installed_record)) {
    installed = with_context((typed_ / installed_record).string(),
                             [&] { return tree::Tree::parse(read_file(path_ / installed_record)); });
  } else {
    for (const auto& name : entries_of(path_)) {
      if (may_lie_about(name)) continue;
      throw UsageError(
          fmt::format("{} holds {}, and is not a toolchain that rootsmith installed", typed_.string(), name),
          "Choose a new or empty folder.");
    }
  }
  auto names = top_names(installed);
  names.merge(top_names(files));
  for (const auto& [path, change] : differences(installed, read_entries(path_, names))) {
    if (change != tree::Difference::Change::added && change != tree::Difference::Change::content) continue;
    throw UsageError((typed_ / path).string() +
                         " was added or changed after the toolchain was installed, and would be lost",
                     "Move it out, or choose another folder.");
  }
  names.insert(installed_record);
  return names;
}

void InstallFolder::fill(const tree::Tree& files, const tree::Contents& contents) const {
  const auto existing = nearest_existing(path_);
  try {
    fs::create_directories(path_);
    FolderSwitch change(path_);
    // Check again, as the folder may have changed during an hour's build.
    const auto names = replaceable_names(files);
    tree::write_folder(files, contents, change.staging());
    write_file(change.staging() / installed_record, files.serialize());
    change.commit(names);
  } catch (...) {
    for (auto made = path_; made != existing; made = made.parent_path()) ::rmdir(made.c_str());
    rethrow_for_place("cannot install into " + typed_.string());
  }
  warn_if_unusable(path_);
}

}  // namespace rootsmith::build
