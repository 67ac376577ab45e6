#include "sandbox/owners.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/openat2.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <climits>

#include "base/error.hpp"
#include "sandbox/owner_filter.hpp"

namespace rootsmith::sandbox {
namespace {

// What chown takes for "leave as it is".
constexpr std::uint32_t unchanged_id = ~0U;
// SECCOMP_IOCTL_NOTIF_SET_FLAGS with SYNC_WAKE_UP: from Linux 6.6, hands the processor straight over.
constexpr unsigned long set_listener_flags = _IOW('!', 4, std::uint64_t);

Descriptor open_path(const std::string& path, int flags = 0) {
  return Descriptor(::open(path.c_str(), O_PATH | O_CLOEXEC | flags));
}

}  // namespace

// One waiting system call, in the terms of its *at form.
class Owners::Call {
 public:
  explicit Call(const seccomp_notif& request)
      : pid_(static_cast<pid_t>(request.pid)), number_(request.data.nr) {
    const auto* arguments = request.data.args;
    if (number_ == SYS_fchown || number_ == SYS_fstat) {
      folder_ = static_cast<int>(*arguments++);
      flags_ = AT_EMPTY_PATH;
    } else if (number_ == SYS_fchownat || number_ == SYS_newfstatat || number_ == SYS_statx) {
      flags_ = arguments[number_ == SYS_fchownat ? 4 : number_ == SYS_statx ? 2 : 3];
      folder_ = static_cast<int>(*arguments++);
      path_ = *arguments++;
    } else {
      flags_ = number_ == SYS_lchown || number_ == SYS_lstat ? AT_SYMLINK_NOFOLLOW : 0;
      path_ = *arguments++;
    }
    asked_ = {static_cast<std::uint32_t>(arguments[0]), static_cast<std::uint32_t>(arguments[1])};
    result_ = arguments[number_ == SYS_statx ? 2 : 0];
  }

  bool is_chown() const {
    return number_ == SYS_chown || number_ == SYS_lchown || number_ == SYS_fchown || number_ == SYS_fchownat;
  }
  Owner asked() const { return asked_; }

  // The file that the call is about, found as the caller would find it.
  Descriptor open_file() const {
    const auto base = folder_ == AT_FDCWD ? fmt::format("/proc/{}/cwd", pid_)
                                          : fmt::format("/proc/{}/fd/{}", pid_, folder_);
    auto path = read_path();
    if (path.empty()) return (flags_ & AT_EMPTY_PATH) != 0 ? open_path(base) : Descriptor();
    std::error_code ignored;
    if (!path.starts_with('/')) path = fs::read_symlink(base, ignored).string() + "/" + path;
    open_how how{.flags = O_PATH | O_CLOEXEC, .resolve = RESOLVE_IN_ROOT};
    if ((flags_ & AT_SYMLINK_NOFOLLOW) != 0) how.flags |= O_NOFOLLOW;
    const auto root = open_path(fmt::format("/proc/{}/root", pid_));
    long file = -1;
    // A rename anywhere on the machine makes a lookup with ".." ask for another try.
    do {
      file = ::syscall(SYS_openat2, root.get(), path.c_str(), &how, sizeof how);
    } while (file < 0 && errno == EAGAIN);
    return Descriptor(static_cast<int>(file));
  }

  bool write_status(const Descriptor& file, Owner owner) const {
    if (number_ == SYS_statx) {
      struct statx status {};
      ::statx(file.get(), "", AT_EMPTY_PATH, STATX_BASIC_STATS, &status);
      status.stx_uid = owner.uid;
      status.stx_gid = owner.gid;
      return write_result(&status, sizeof status);
    }
    struct stat status {};
    ::fstat(file.get(), &status);
    status.st_uid = owner.uid;
    status.st_gid = owner.gid;
    return write_result(&status, sizeof status);
  }

 private:
  std::string read_path() const {
    std::array<char, PATH_MAX + 1> text{};
    // In two parts, as the second page may not be mapped.
    const std::size_t first = PATH_MAX - path_ % PATH_MAX;
    const std::array<iovec, 2> remote{{{reinterpret_cast<void*>(path_), first},
                                       {reinterpret_cast<void*>(path_ + first), PATH_MAX - first}}};
    const iovec local{text.data(), PATH_MAX};
    if (path_ != 0) ::process_vm_readv(pid_, &local, 1, remote.data(), remote.size(), 0);
    return text.data();
  }

  bool write_result(void* bytes, std::size_t size) const {
    const iovec local{bytes, size};
    const iovec remote{reinterpret_cast<void*>(result_), size};
    return ::process_vm_writev(pid_, &local, 1, &remote, 1, 0) == static_cast<ssize_t>(size);
  }

  pid_t pid_;
  int number_;
  int folder_ = AT_FDCWD;
  std::uint64_t path_ = 0;
  std::uint64_t flags_ = 0;
  std::uint64_t result_ = 0;
  Owner asked_;
};

Owners::Owners() {
  // Each file that is not root's holds a descriptor.
  rlimit files{};
  ::getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &files);
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw_system_error("socketpair");
  our_end_ = Descriptor(ends[0]);
  child_end_ = Descriptor(ends[1]);
}

Owners::~Owners() = default;

void Owners::supervise(Process& process) {
  server_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
  process.before_exec = [earlier = process.before_exec, socket = child_end_.get()] {
    return (!earlier || earlier()) && install_owner_filter(socket);
  };
}

void Owners::serve(const std::stop_token& stop) {
  const auto wait_for = [&](const Descriptor& source) {
    pollfd event{source.get(), POLLIN, 0};
    while (!stop.stop_requested() && ::poll(&event, 1, 100) <= 0) continue;
    return (event.revents & POLLIN) != 0;
  };
  if (!wait_for(our_end_)) return;
  const auto listener = receive_owner_listener(our_end_.get());
  ::ioctl(listener.get(), set_listener_flags, 1);
  while (wait_for(listener)) {
    seccomp_notif request{};
    if (::ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) continue;
    const auto result = answer(Call(request));
    seccomp_notif_resp response{.id = request.id, .error = result.value_or(0)};
    if (!result) response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    ::ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_SEND, &response);
  }
}

std::optional<int> Owners::answer(const Call& call) {
  auto file = call.open_file();
  if (file.get() < 0) return std::nullopt;
  const auto known = find(file);
  if (!call.is_chown()) {
    if (!known) return std::nullopt;
    return call.write_status(file, *known) ? 0 : -EFAULT;
  }
  auto owner = known.value_or(Owner{});
  if (call.asked().uid != unchanged_id) owner.uid = call.asked().uid;
  if (call.asked().gid != unchanged_id) owner.gid = call.asked().gid;
  record(std::move(file), owner);
  return 0;
}

std::optional<Owner> Owners::find(const Descriptor& file) const {
  struct stat status {};
  ::fstat(file.get(), &status);
  const std::lock_guard lock(mutex_);
  const auto found = records_.find({status.st_dev, status.st_ino});
  if (found == records_.end()) return std::nullopt;
  return found->second.owner;
}

void Owners::record(Descriptor file, Owner owner) {
  struct stat status {};
  ::fstat(file.get(), &status);
  const std::lock_guard lock(mutex_);
  records_.erase({status.st_dev, status.st_ino});
  if (owner.uid != 0 || owner.gid != 0) records_[{status.st_dev, status.st_ino}] = {owner, std::move(file)};
}

void Owners::set(const fs::path& path, Owner owner) {
  record(Descriptor::open(path, O_PATH | O_NOFOLLOW), owner);
}

Owner Owners::get(const fs::path& path) const {
  return find(Descriptor::open(path, O_PATH | O_NOFOLLOW)).value_or(Owner{});
}

}  // namespace rootsmith::sandbox
