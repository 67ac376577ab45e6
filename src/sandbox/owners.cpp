#include "sandbox/owners.hpp"

#include <fcntl.h>
#include <linux/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>

namespace rootsmith::sandbox {
namespace {

// What chown takes for "leave as it is".
constexpr std::uint32_t unchanged_id = ~0U;
constexpr std::size_t most_held_open = 64;

}  // namespace

void Owners::attach(Supervisor& supervisor) {
  using Forms = std::initializer_list<std::pair<std::string, CallForm>>;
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

std::optional<Answer> Owners::change(const Call& call, const CallForm& form) {
  settle_removals(call.pid);
  auto file = form.open(call);
  if (file.get() < 0) return std::nullopt;
  const auto status = status_of(file);
  const auto asked = [&](int offset, std::uint32_t present) {
    const auto id = static_cast<std::uint32_t>(call.arguments.at(form.value + offset));
    return id == unchanged_id ? present : id;
  };
  auto owner = get(status);
  // The kernel also drops a file's capabilities when its owner changes.
  owner.attributes.erase(tree::capability_name);
  set(status, {asked(0, owner.uid), asked(1, owner.gid), owner.attributes});
  if (status.st_nlink == 0) nameless_.push_back(std::move(file));
  for (; nameless_.size() > most_held_open; nameless_.pop_front()) forget_if_deleted(nameless_.front());
  return Answer();
}

Descriptor Owners::open_owned(const Call& call, const CallForm& form) {
  settle_removals(call.pid);
  if (const std::lock_guard lock(mutex_); owners_.empty()) return {};
  auto file = form.open(call);
  return get(status_of(file)) != Owner() ? std::move(file) : Descriptor();
}

std::optional<Answer> Owners::report(const Call& call, const CallForm& form, bool as_statx) {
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

std::optional<Answer> Owners::watch_removal(const Call& call, const CallForm& form) {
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

void Owners::set(const struct stat& file, const Owner& owner) {
  const std::lock_guard lock(mutex_);
  owners_.erase({file.st_dev, file.st_ino});
  if (owner != Owner()) owners_[{file.st_dev, file.st_ino}] = owner;
}

Owner Owners::get(const struct stat& file) const {
  const std::lock_guard lock(mutex_);
  const auto found = owners_.find({file.st_dev, file.st_ino});
  return found == owners_.end() ? Owner() : found->second;
}

}  // namespace rootsmith::sandbox
