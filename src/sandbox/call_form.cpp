#include "sandbox/call_form.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/openat2.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace rootsmith::sandbox {
namespace {

Descriptor open_path(const std::string& path) { return Descriptor(::open(path.c_str(), O_PATH | O_CLOEXEC)); }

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

// A relative name starts from `base`, which is a link in /proc.
Descriptor open_from(const Call& call, const std::string& base, std::string name, bool follow) {
  std::error_code ignored;
  if (!name.starts_with('/')) name = fs::read_symlink(base, ignored).string() + "/" + name;
  const auto root = open_path(fmt::format("/proc/{}/root", call.pid));
  auto file = open_in_root(root, name, follow);
  return file.get() < 0 && errno == EACCES ? open_through_locked_folders(root, name, follow)
                                           : std::move(file);
}

}  // namespace

Descriptor open_as_caller(const Call& call, const std::string& path) {
  return open_from(call, fmt::format("/proc/{}/cwd", call.pid), path, true);
}

struct stat status_of(const Descriptor& file) {
  struct stat status {};
  ::fstat(file.get(), &status);
  return status;
}

Descriptor CallForm::open(const Call& call) const {
  const int descriptor = folder == none ? AT_FDCWD : static_cast<int>(call.arguments.at(folder));
  const auto given = flags == none ? 0 : call.arguments.at(flags);
  const auto base = descriptor == AT_FDCWD ? fmt::format("/proc/{}/cwd", call.pid)
                                           : fmt::format("/proc/{}/fd/{}", call.pid, descriptor);
  auto name = path == none ? "" : call.read_path(call.arguments.at(path));
  if (name.empty()) return path == none || (given & AT_EMPTY_PATH) != 0 ? open_path(base) : Descriptor();
  return open_from(call, base, std::move(name), follows && (given & AT_SYMLINK_NOFOLLOW) == 0);
}

}  // namespace rootsmith::sandbox
