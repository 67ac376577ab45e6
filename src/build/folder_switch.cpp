#include "build/folder_switch.hpp"

#include <fcntl.h>
#include <linux/fs.h>
#include <sys/file.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/text.hpp"

namespace rootsmith::build {
namespace {

constexpr auto switch_work = ".rootsmith-switch";
constexpr auto programs_folder = "bin";
// A copy of that folder which only the old side has, so that links into it all dangle after the switch.
constexpr auto programs_copy = ".rootsmith-programs";

fs::path stand_in_for(const fs::path& name) { return fs::path(switch_work) / "current" / name; }

bool is_stand_in(const fs::path& entry) {
  return fs::is_symlink(entry) && fs::read_symlink(entry) == stand_in_for(entry.filename());
}

// Returns false if the file system cannot exchange the two: NFS never can, and an overlay cannot for a folder
// of its lower layer.
bool exchange_entries(const fs::path& aside, const fs::path& entry) {
  if (::syscall(__NR_renameat2, AT_FDCWD, aside.c_str(), AT_FDCWD, entry.c_str(), RENAME_EXCHANGE) == 0)
    return true;
  if (errno == EINVAL || errno == ENOSYS || errno == EOPNOTSUPP || errno == EXDEV) return false;
  throw_system_error("replacing " + entry.string());
}

// Returns the relative paths of all files and links below the folder.
std::vector<fs::path> files_below(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& item : fs::recursive_directory_iterator(folder)) {
    if (!fs::is_directory(item.symlink_status())) files.push_back(item.path().lexically_relative(folder));
  }
  return files;
}

fs::path link_to_copy(const fs::path& program) {
  const auto way = stand_in_for(programs_copy) / program;
  return way.lexically_relative((programs_folder / program).parent_path());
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
  // The folders `old` and `new` each get a link that leads their stand-ins back to the real folder. A program
  // that runs from one of them then finds all its files.
  for (const auto& side : {old, staging()}) {
    fs::create_directories(side / switch_work);
    fs::create_symlink("../../..", side / switch_work / "current");
  }
  fs::create_symlink("new", work_ / "next");
  fs::create_symlink("old", work_ / "current");
  const auto present = entries_of(folder_);
  for (const auto& name : names)
    fs::create_symlink(stand_in_for(name), (present.contains(name) ? old : folder_) / name);
  bool are_all_exchanged = true;
  for (const auto& name : names) {
    if (present.contains(name) && !exchange_entries(old / name, folder_ / name)) are_all_exchanged = false;
  }
  if (!are_all_exchanged && names.contains(programs_folder)) withdraw_programs();
  fs::rename(work_ / "next", work_ / "current");
  settle();
}

// Sees to it that no program can be started once `current` names the new side.
void FolderSwitch::withdraw_programs() const {
  const auto programs = folder_ / programs_folder;
  if (is_stand_in(programs)) {
    fs::remove(programs);
    return;
  }
  fs::copy(programs, work_ / "old" / programs_copy,
           fs::copy_options::recursive | fs::copy_options::copy_symlinks);
  for (const auto& name : files_below(programs)) {
    fs::create_symlink(link_to_copy(name), work_ / "program");
    fs::rename(work_ / "program", programs / name);
  }
}

// The copies stay in place until the end, as one of them may be a link to another.
void FolderSwitch::restore_programs() const {
  const auto copies = work_ / "old" / programs_copy;
  if (!fs::exists(copies)) return;
  for (const auto& name : files_below(copies)) {
    const auto program = folder_ / programs_folder / name;
    if (!fs::is_symlink(program) || fs::read_symlink(program) != link_to_copy(name)) continue;
    fs::remove(work_ / "program");
    fs::copy(copies / name, work_ / "program", fs::copy_options::copy_symlinks);
    fs::rename(work_ / "program", program);
  }
}

// Moves in the side that `current` names. If it is killed at any point, a second call finishes the work.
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
    if (!is_committed) restore_programs();
    move_in(is_committed ? staging() : old);
    fs::remove(current);
  }
  remove_tree(work_);
}

void FolderSwitch::move_in(const fs::path& side) const {
  const auto entries = entries_of(side);
  Strings names(entries.begin(), entries.end());
  std::stable_partition(names.begin(), names.end(),
                        [](const std::string& name) { return name != programs_folder; });
  for (const auto& name : names) {
    if (name == switch_work || name == programs_copy || is_stand_in(side / name)) continue;
    if (is_stand_in(folder_ / name) && exchange_entries(side / name, folder_ / name)) continue;
    // The entry is about to be missing for a moment, and no program may run without it.
    if (is_stand_in(folder_ / programs_folder)) fs::remove(folder_ / programs_folder);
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
