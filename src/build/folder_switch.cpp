#include "build/folder_switch.hpp"

#include <fcntl.h>
#include <linux/fs.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace rootsmith::build {
namespace {

constexpr auto switch_work = ".rootsmith-switch";

fs::path stand_in_for(const fs::path& name) { return fs::path(switch_work) / "current" / name; }

bool is_stand_in(const fs::path& entry) {
  return fs::is_symlink(entry) && fs::read_symlink(entry) == stand_in_for(entry.filename());
}

// False where the file system cannot: NFS, and an overlay for a folder of its lower layer.
bool exchange_entries(const fs::path& aside, const fs::path& entry) {
  if (::syscall(__NR_renameat2, AT_FDCWD, aside.c_str(), AT_FDCWD, entry.c_str(), RENAME_EXCHANGE) == 0)
    return true;
  if (errno == EINVAL || errno == ENOSYS || errno == EOPNOTSUPP || errno == EXDEV) return false;
  throw_system_error("replacing " + entry.string());
}

}  // namespace

std::set<std::string> entries_of(const fs::path& folder) {
  std::set<std::string> names;
  for (const auto& item : fs::directory_iterator(folder)) names.insert(item.path().filename());
  return names;
}

FolderSwitch::FolderSwitch(fs::path folder)
    : folder_(std::move(folder)),
      work_(folder_ / switch_work),
      lock_(Descriptor::open(folder_, O_RDONLY | O_DIRECTORY)) {
  // Some network file systems cannot lock a folder, and then there is nothing to wait for.
  while (::flock(lock_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    pause_for(std::chrono::milliseconds(20));
  settle();
}

FolderSwitch::~FolderSwitch() {
  try {
    settle();
  } catch (const std::exception&) {
    // The next switch tries again.
  }
}

void FolderSwitch::commit(const std::set<std::string>& names) {
  const auto old = work_ / "old";
  // In a side, a stand-in leads back to the folder. A program that runs from there then finds all its files.
  for (const auto& side : {old, staging()}) {
    fs::create_directories(side / switch_work);
    fs::create_symlink("../../..", side / switch_work / "current");
  }
  fs::create_symlink("new", work_ / "next");
  fs::create_symlink("old", work_ / "current");
  const auto present = entries_of(folder_);
  for (const auto& name : names)
    fs::create_symlink(stand_in_for(name), (present.contains(name) ? old : folder_) / name);
  for (const auto& name : names) {
    if (present.contains(name)) exchange_entries(old / name, folder_ / name);
  }
  fs::rename(work_ / "next", work_ / "current");
  settle();
}

// Whichever side `current` names. It can start again after any of its steps.
void FolderSwitch::settle() const {
  if (!fs::exists(fs::symlink_status(work_))) return;
  if (const auto current = work_ / "current"; fs::is_symlink(current)) {
    const auto old = work_ / "old";
    const bool is_committed = fs::read_symlink(current) == "new";
    for (const auto& name : entries_of(old)) {
      // The file system could not exchange it, so the old entry is still in the folder.
      if (!is_committed || !is_stand_in(old / name)) continue;
      discard(name);
      fs::remove(old / name);
    }
    move_in(is_committed ? staging() : old);
    fs::remove(current);
  }
  remove_tree(work_);
}

void FolderSwitch::move_in(const fs::path& side) const {
  for (const auto& name : entries_of(side)) {
    if (name == switch_work || is_stand_in(side / name)) continue;
    if (is_stand_in(folder_ / name) && exchange_entries(side / name, folder_ / name)) continue;
    fs::remove(folder_ / name);
    fs::rename(side / name, folder_ / name);
  }
  for (const auto& name : entries_of(folder_)) {
    if (is_stand_in(folder_ / name)) fs::remove(folder_ / name);
  }
}

void FolderSwitch::discard(const fs::path& name) const {
  std::error_code unmovable;
  fs::rename(folder_ / name, work_ / ("gone-" + name.string()), unmovable);
  if (unmovable) remove_tree(folder_ / name);
}

}  // namespace rootsmith::build
