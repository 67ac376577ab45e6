#include "execute/read_back.hpp"

#include "audit/names.hpp"
#include "base/error.hpp"
#include "base/parallel.hpp"
#include "tree/path.hpp"

namespace rootsmith::execute {
namespace {

using Statuses = std::map<std::string, struct stat>;

void allow(const fs::path& path, fs::perms needed) { fs::permissions(path, needed, fs::perm_options::add); }

// All modes are noted before any file is made readable, as a changed mode shows through its hard links.
void list_below(const fs::path& top, const std::string& folder, Statuses& found) {
  allow(top / folder, fs::perms::owner_all);
  for (const auto& item : fs::directory_iterator(top / folder)) {
    const auto path = tree::join_path(folder, item.path().filename().string());
    if (S_ISDIR((found[path] = status_of(item)).st_mode)) list_below(top, path, found);
  }
}

// Returns them in the order of their paths.
std::vector<tree::Blob> store_regular_files(const fs::path& top, const Statuses& found,
                                            tree::Contents& contents) {
  std::vector<const std::string*> paths;
  for (const auto& [path, status] : found) {
    if (!S_ISREG(status.st_mode)) continue;
    if ((status.st_mode & S_IRUSR) == 0) allow(top / path, fs::perms::owner_read);
    paths.push_back(&path);
  }
  std::vector<tree::Blob> blobs(paths.size());
  constexpr unsigned most_threads = 4;
  parallel_for(paths.size(), std::min(processor_count(), most_threads), [&](std::size_t i) {
    blobs[i] = contents.add([&](const Sink& sink) { stream_file(top / *paths[i], sink); });
  });
  return blobs;
}

// `finish` gives an entry its mode and owner.
tree::Tree read_back(const fs::path& top, tree::Contents& contents, const Strings& collect, bool keeps_names,
                     const std::function<void(tree::Entry&, const struct stat&)>& finish) {
  Statuses found;
  list_below(top, "", found);
  const tree::Patterns wanted(collect);
  const auto is_wanted = [&](const std::string& path) { return collect.empty() || wanted.match(path); };
  const auto with_names =
      keeps_names ? audit::files_with_names(top, is_wanted, top) : std::set<std::string>();
  std::erase_if(found,
                [&](const auto& item) { return !is_wanted(item.first) && !with_names.contains(item.first); });
  const auto blobs = store_regular_files(top, found, contents);
  auto next_blob = blobs.begin();
  tree::Tree files;
  for (const auto& [path, status] : found) {
    const auto place = top / path;
    tree::Entry entry;
    if (S_ISLNK(status.st_mode)) {
      entry = tree::Entry::link(fs::read_symlink(place));
    } else if (S_ISREG(status.st_mode)) {
      entry = tree::Entry::file(*next_blob++);
    } else if (!S_ISDIR(status.st_mode)) {
      continue;
    }
    finish(entry, status);
    files.put(path, entry);
  }
  return files;
}

}  // namespace

struct stat status_of(const fs::path& path) {
  struct stat status {};
  if (::lstat(path.c_str(), &status) != 0) throw_system_error(path.string());
  return status;
}

tree::Tree read_results(const fs::path& folder, tree::Contents& contents, const action::Command& command) {
  const auto finish = [&](tree::Entry& entry, const struct stat& status) {
    if (entry.kind == tree::Kind::file && (status.st_mode & S_IXUSR) != 0) entry.mode = 0755;
    if (command.keeps_modes && entry.kind != tree::Kind::link) entry.mode = status.st_mode & 07777;
  };
  return read_back(folder, contents, command.collect, command.keeps_names, finish);
}

tree::Tree read_side_results(const fs::path& side, const fs::path& folder, tree::Contents& contents,
                             const action::Command& command) {
  const tree::Patterns collected(command.collect);
  const auto needed = audit::files_with_names(
      folder, [&](const auto& path) { return collected.match(path); }, side);
  Statuses found;
  list_below(side, "", found);
  for (const auto& [path, status] : found) {
    if (S_ISREG(status.st_mode) && status.st_size > 0 && !needed.contains(path)) fs::remove(side / path);
  }
  return read_results(side, contents, {});
}

tree::Tree read_system(const fs::path& folder, tree::Contents& contents, const sandbox::Owners& owners) {
  return read_back(folder, contents, {}, false, [&](tree::Entry& entry, const struct stat& status) {
    entry.mode = status.st_mode & 07777;
    entry.uid = owners.get(status).uid;
    entry.gid = owners.get(status).gid;
    entry.attributes = owners.get(status).attributes;
  });
}

}  // namespace rootsmith::execute
