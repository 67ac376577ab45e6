#include "sandbox/supervisor.hpp"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstring>

#include "base/error.hpp"
#include "sandbox/sandbox.hpp"

namespace rootsmith::sandbox {
namespace {

// SECCOMP_IOCTL_NOTIF_SET_FLAGS with SYNC_WAKE_UP: from Linux 6.6, hands the processor straight over.
constexpr unsigned long set_listener_flags = _IOW('!', 4, std::uint64_t);
// From Linux 5.19, keeps signals from interrupting a call that is being answered.
constexpr unsigned wait_killable = 1U << 5;

// One byte, with room for one descriptor beside it.
struct DescriptorMessage {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))]{};
  msghdr header{.msg_iov = &data, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
};

// Runs in the forked child, where libseccomp's own loader cannot be used, as it allocates. Sends the parent
// the descriptor on which calls arrive.
bool install_filter(const std::string& filter, int socket) {
  const sock_fprog program{static_cast<unsigned short>(filter.size() / sizeof(sock_filter)),
                           reinterpret_cast<sock_filter*>(const_cast<char*>(filter.data()))};
  const auto install = [&](unsigned flags) {
    return static_cast<int>(
        ::syscall(__NR_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER | flags, &program));
  };
  ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  int listener = install(wait_killable);
  if (listener < 0) listener = install(0);
  if (listener < 0) return false;
  DescriptorMessage message;
  auto* rights = CMSG_FIRSTHDR(&message.header);
  *rights = {.cmsg_len = CMSG_LEN(sizeof listener), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  std::memcpy(CMSG_DATA(rights), &listener, sizeof listener);
  return ::sendmsg(socket, &message.header, 0) == 1;
}

Descriptor receive_listener(int socket) {
  DescriptorMessage message;
  int listener = -1;
  if (::recvmsg(socket, &message.header, MSG_CMSG_CLOEXEC) == 1) {
    std::memcpy(&listener, CMSG_DATA(CMSG_FIRSTHDR(&message.header)), sizeof listener);
  }
  return Descriptor(listener);
}

}  // namespace

std::string Call::read_path(std::uint64_t address) const {
  if (address == 0) return "";
  // Most paths are short, and each page that is read has to be pinned.
  constexpr std::size_t usual_size = 256;
  auto start = read(address, std::min<std::size_t>(usual_size, PATH_MAX - address % PATH_MAX));
  if (const auto end = start.find('\0'); end != start.npos) return start.erase(end);
  std::array<char, PATH_MAX + 1> text{};
  // Read in two parts, as the second page may not be mapped.
  const std::size_t first = PATH_MAX - address % PATH_MAX;
  const std::array<iovec, 2> remote{{{reinterpret_cast<void*>(address), first},
                                     {reinterpret_cast<void*>(address + first), PATH_MAX - first}}};
  const iovec local{text.data(), PATH_MAX};
  ::process_vm_readv(pid, &local, 1, remote.data(), remote.size(), 0);
  return text.data();
}

std::string Call::read(std::uint64_t address, std::size_t size) const {
  std::string bytes(size, '\0');
  const iovec local{bytes.data(), size};
  const iovec remote{reinterpret_cast<void*>(address), size};
  return ::process_vm_readv(pid, &local, 1, &remote, 1, 0) == std::ssize(bytes) ? bytes : "";
}

std::int64_t Call::write(std::uint64_t address, const void* bytes, std::size_t size,
                         std::int64_t result) const {
  const iovec local{const_cast<void*>(bytes), size};
  const iovec remote{reinterpret_cast<void*>(address), size};
  return ::process_vm_writev(pid, &local, 1, &remote, 1, 0) == static_cast<ssize_t>(size) ? result : -EFAULT;
}

void Supervisor::handle(const std::string& call, Handler handler) {
  if (const int number = ::seccomp_syscall_resolve_name(call.c_str()); number >= 0)
    handlers_[number] = std::move(handler);
}

void Supervisor::pretend(const std::string& call) {
  if (const int number = ::seccomp_syscall_resolve_name(call.c_str()); number >= 0)
    pretended_.push_back(number);
}

std::string Supervisor::compile_filter() const {
  const std::unique_ptr<void, void (*)(void*)> filter(::seccomp_init(SCMP_ACT_ALLOW), ::seccomp_release);
  const auto check = [](int status) {
    errno = -status;
    if (status < 0) throw_system_error("making a seccomp filter");
  };
  // Let the calls of other architectures through, so that 32-bit x86 programs still run.
  check(::seccomp_attr_set(filter.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ALLOW));
  for (const auto& entry : handlers_)
    check(::seccomp_rule_add(filter.get(), SCMP_ACT_NOTIFY, entry.first, 0));
  for (const int number : pretended_) check(::seccomp_rule_add(filter.get(), SCMP_ACT_ERRNO(0), number, 0));
  const auto file = Descriptor::in_memory();
  check(::seccomp_export_bpf(filter.get(), file.get()));
  return file.read_whole();
}

void Supervisor::supervise(Process& process) {
  if (handlers_.empty() && pretended_.empty()) return;
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw_system_error("socketpair");
  our_end_ = Descriptor(ends[0]);
  child_end_ = Descriptor(ends[1]);
  process.before_exec = [earlier = process.before_exec, filter = compile_filter(),
                         socket = child_end_.get()] {
    return (!earlier || earlier()) && install_filter(filter, socket);
  };
  server_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
}

void Supervisor::serve(const std::stop_token& stop) {
  const auto wait_for = [&](const Descriptor& source) {
    pollfd event{source.get(), POLLIN, 0};
    while (!stop.stop_requested() && ::poll(&event, 1, 100) <= 0) continue;
    return (event.revents & POLLIN) != 0;
  };
  if (!wait_for(our_end_)) return;
  const auto listener = receive_listener(our_end_.get());
  ::ioctl(listener.get(), set_listener_flags, 1);
  while (wait_for(listener)) {
    seccomp_notif request{};
    if (::ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_RECV, &request) != 0) continue;
    Call call{static_cast<int>(request.pid)};
    std::ranges::copy(request.data.args, call.arguments.begin());
    std::optional<Answer> answer;
    try {
      answer = handlers_.at(request.data.nr)(call);
    } catch (const std::exception&) {
      answer = {-EIO};
    }
    seccomp_notif_resp response{.id = request.id};
    if (!answer) {
      response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    } else if (answer->result < 0) {
      response.error = static_cast<int>(answer->result);
    } else {
      response.val = answer->result;
    }
    if (::ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_SEND, &response) != 0 && answer && answer->undo)
      answer->undo();
  }
}

bool Supervisor::is_available() {
  static const bool works = [] {
    Supervisor supervisor;
    supervisor.pretend("sync");
    Process process{.arguments = command_that_does_nothing()};
    supervisor.supervise(process);
    return run_process(process).status == 0;
  }();
  return works;
}

}  // namespace rootsmith::sandbox
