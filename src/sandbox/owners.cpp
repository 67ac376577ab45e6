#include "sandbox/owners.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/openat2.h>
#include <linux/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>

namespace rootsmith::sandbox {
namespace {

// What chown takes for "leave as it is".
constexpr std::uint32_t unchanged_id = ~0U;
constexpr std::size_t most_held_open = 64;
constexpr int none = -1;

Descriptor open_path(const std::string& path) { return Descriptor(::open(path.c_str(), O_PATH | O_CLOEXEC)); }

struct stat status_of(const Descriptor& file) {
  struct stat status {};
  ::fstat(file.get(), &status);
  return status;
}

Descriptor open_in_root(const Descriptor& root, const std::string& path, bool follow) {
  open_how how{.flags = O_PATH | O_CLOEXEC, .resolve = RESOLVE_IN_ROOT};
  if (!follow) how.flags |= O_NOFOLLOW;
  long file = -1;
  // A rename anywhere on the machine makes a lookup with ".." ask for another try.
  do {
    file = ::syscall(__NR_openat2, root.get(), path.c_str(), &how, sizeof how);
  } while (file < 0 && errno == EAGAIN);
  return Descriptor(static_cast<int>(file));
}

// The sandbox's root may enter any folder. An ordinary user, out here, has to unlock each for a moment.
Descriptor open_through_locked_folders(const Descriptor& root, const std::string& path, bool follow) {
  const auto set_mode = [](const Descriptor& folder, mode_t mode) {
    ::chmod(fmt::format("/proc/self/fd/{}", folder.get()).c_str(), mode);
  };
  std::vector<std::pair<Descriptor, mode_t>> unlocked;
  for (auto slash = path.find('/', 1); slash != path.npos; slash = path.find('/', slash + 1)) {
    auto folder = open_in_root(root, path.substr(0, slash), true);
    const auto mode = status_of(folder).st_mode;
    if (!S_ISDIR(mode) || (mode & S_IXUSR) != 0) continue;
    set_mode(folder, mode | S_IXUSR);
    unlocked.emplace_back(std::move(folder), mode);
  }
  auto file = open_in_root(root, path, follow);
  for (const auto& [folder, mode] : unlocked) set_mode(folder, mode);
  return file;
}

}  // namespace

// Which arguments of a call say what.
struct Owners::Form {
  int folder = none;
  int path = none;
  int flags = none;
  // The user of a chown, with the group after it; or where a stat's result goes.
  int value = none;
  bool follows = true;

  // The file that the call is about, found as the caller would find it.
  Descriptor open(const Call& call) const {
    const int descriptor = folder == none ? AT_FDCWD : static_cast<int>(call.arguments.at(folder));
    const auto given = flags == none ? 0 : call.arguments.at(flags);
    const auto base = descriptor == AT_FDCWD ? fmt::format("/proc/{}/cwd", call.pid)
                                             : fmt::format("/proc/{}/fd/{}", call.pid, descriptor);
    auto name = path == none ? "" : call.read_path(call.arguments.at(path));
    if (name.empty()) return path == none || (given & AT_EMPTY_PATH) != 0 ? open_path(base) : Descriptor();
    std::error_code ignored;
    if (!name.starts_with('/')) name = fs::read_symlink(base, ignored).string() + "/" + name;
    const auto root = open_path(fmt::format("/proc/{}/root", call.pid));
    const bool follow = follows && (given & AT_SYMLINK_NOFOLLOW) == 0;
    auto file = open_in_root(root, name, follow);
    return file.get() < 0 && errno == EACCES ? open_through_locked_folders(root, name, follow)
                                             : std::move(file);
  }
};

void Owners::attach(Supervisor& supervisor) {
  using Forms = std::initializer_list<std::pair<std::string, Form>>;
  for (const auto& entry : Forms{{"chown", {.path = 0, .value = 1}},
                                 {"lchown", {.path = 0, .value = 1, .follows = false}},
                                 {"fchown", {.folder = 0, .value = 1}},
                                 {"fchownat", {.folder = 0, .path = 1, .flags = 4, .value = 2}}}) {
    supervisor.handle(entry.first, [this, entry](const Call& call) { return change(call, entry.second); });
  }
  for (const auto& entry : Forms{{"stat", {.path = 0, .value = 1}},
                                 {"lstat", {.path = 0, .value = 1, .follows = false}},
                                 {"fstat", {.folder = 0, .value = 1}},
                                 {"newfstatat", {.folder = 0, .path = 1, .flags = 3, .value = 2}},
                                 {"statx", {.folder = 0, .path = 1, .flags = 2, .value = 4}}}) {
    supervisor.handle(entry.first, [this, entry](const Call& call) {
      return report(call, entry.second, entry.first == "statx");
    });
  }
  // A rename removes what has the new name.
  for (const auto& entry : Forms{{"unlink", {.path = 0, .follows = false}},
                                 {"rmdir", {.path = 0, .follows = false}},
                                 {"unlinkat", {.folder = 0, .path = 1, .follows = false}},
                                 {"rename", {.path = 1, .follows = false}},
                                 {"renameat", {.folder = 2, .path = 3, .follows = false}},
                                 {"renameat2", {.folder = 2, .path = 3, .follows = false}}}) {
    supervisor.handle(entry.first,
                      [this, entry](const Call& call) { return watch_removal(call, entry.second); });
  }
  for (const auto* call : {"setuid", "setgid", "setreuid", "setregid", "setresuid", "setresgid", "setgroups"})
    supervisor.pretend(call);
  // The tree is read back from the page cache, so waiting for the disk gains nothing.
  for (const auto* call : {"fsync", "fdatasync", "sync_file_range"}) supervisor.pretend(call);
}

std::optional<Answer> Owners::change(const Call& call, const Form& form) {
  settle_removals(call.pid);
  auto file = form.open(call);
  if (file.get() < 0) return std::nullopt;
  const auto status = status_of(file);
  const auto asked = [&](int offset, std::uint32_t present) {
    const auto id = static_cast<std::uint32_t>(call.arguments.at(form.value + offset));
    return id == unchanged_id ? present : id;
  };
  const auto owner = get(status);
  set(status, {asked(0, owner.uid), asked(1, owner.gid)});
  if (status.st_nlink == 0) nameless_.push_back(std::move(file));
  for (; nameless_.size() > most_held_open; nameless_.pop_front()) forget_if_deleted(nameless_.front());
  return Answer();
}

Descriptor Owners::open_owned(const Call& call, const Form& form) {
  settle_removals(call.pid);
  if (const std::lock_guard lock(mutex_); owners_.empty()) return {};
  auto file = form.open(call);
  const auto owner = get(status_of(file));
  return owner.uid != 0 || owner.gid != 0 ? std::move(file) : Descriptor();
}

std::optional<Answer> Owners::report(const Call& call, const Form& form, bool as_statx) {
  const auto file = open_owned(call, form);
  if (file.get() < 0) return std::nullopt;
  auto status = status_of(file);
  const auto owner = get(status);
  if (as_statx) {
    struct statx extended {};
    ::syscall(__NR_statx, file.get(), "", AT_EMPTY_PATH, STATX_BASIC_STATS, &extended);
    extended.stx_uid = owner.uid;
    extended.stx_gid = owner.gid;
    return Answer{call.write(call.arguments.at(form.value), &extended, sizeof extended)};
  }
  status.st_uid = owner.uid;
  status.st_gid = owner.gid;
  return Answer{call.write(call.arguments.at(form.value), &status, sizeof status)};
}

std::optional<Answer> Owners::watch_removal(const Call& call, const Form& form) {
  if (auto file = open_owned(call, form); file.get() >= 0) removals_[call.pid] = std::move(file);
  return std::nullopt;
}

// A thread's removal is over once it makes another call, or has ended.
void Owners::settle_removals(int caller) {
  const bool crowded = removals_.size() > most_held_open;
  std::erase_if(removals_, [&](const auto& removal) {
    const bool over = removal.first == caller || (crowded && ::kill(removal.first, 0) != 0);
    if (over) forget_if_deleted(removal.second);
    return over;
  });
}

void Owners::forget_if_deleted(const Descriptor& file) {
  if (const auto status = status_of(file); status.st_nlink == 0) set(status, {});
}

void Owners::set(const struct stat& file, Owner owner) {
  const std::lock_guard lock(mutex_);
  owners_.erase({file.st_dev, file.st_ino});
  if (owner.uid != 0 || owner.gid != 0) owners_[{file.st_dev, file.st_ino}] = owner;
}

Owner Owners::get(const struct stat& file) const {
  const std::lock_guard lock(mutex_);
  const auto found = owners_.find({file.st_dev, file.st_ino});
  return found == owners_.end() ? Owner() : found->second;
}

}  // namespace rootsmith::sandbox
