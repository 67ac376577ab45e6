#include "sandbox/owner_filter.hpp"

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstddef>
#include <cstring>

namespace rootsmith::sandbox {
namespace {

#define ANSWER(call, action) \
  BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), BPF_STMT(BPF_RET | BPF_K, action)
#define SUPERVISE(call) ANSWER(call, SECCOMP_RET_USER_NOTIF)
#define PRETEND(call) ANSWER(call, SECCOMP_RET_ERRNO)

sock_filter owner_rules[] = {
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, arch)),
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AUDIT_ARCH_X86_64, 1, 0),
    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
    SUPERVISE(SYS_chown),
    SUPERVISE(SYS_lchown),
    SUPERVISE(SYS_fchown),
    SUPERVISE(SYS_fchownat),
    SUPERVISE(SYS_stat),
    SUPERVISE(SYS_lstat),
    SUPERVISE(SYS_fstat),
    SUPERVISE(SYS_newfstatat),
    SUPERVISE(SYS_statx),
    PRETEND(SYS_setuid),
    PRETEND(SYS_setgid),
    PRETEND(SYS_setreuid),
    PRETEND(SYS_setregid),
    PRETEND(SYS_setresuid),
    PRETEND(SYS_setresgid),
    PRETEND(SYS_setgroups),
    // The tree is read back from the page cache, so waiting for the disk gains nothing.
    PRETEND(SYS_fsync),
    PRETEND(SYS_fdatasync),
    PRETEND(SYS_sync_file_range),
    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
};

#undef PRETEND
#undef SUPERVISE
#undef ANSWER

// One byte, with room for one descriptor beside it.
struct DescriptorMessage {
  char byte = 0;
  iovec data{&byte, 1};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))]{};
  msghdr header{.msg_iov = &data, .msg_iovlen = 1, .msg_control = control, .msg_controllen = sizeof control};
};

}  // namespace

bool install_owner_filter(int socket) {
  const sock_fprog program{std::size(owner_rules), owner_rules};
  ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  const auto listener = static_cast<int>(
      ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &program));
  if (listener < 0) return false;
  DescriptorMessage message;
  auto* rights = CMSG_FIRSTHDR(&message.header);
  *rights = {.cmsg_len = CMSG_LEN(sizeof listener), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  std::memcpy(CMSG_DATA(rights), &listener, sizeof listener);
  return ::sendmsg(socket, &message.header, 0) == 1;
}

Descriptor receive_owner_listener(int socket) {
  DescriptorMessage message;
  int listener = -1;
  if (::recvmsg(socket, &message.header, MSG_CMSG_CLOEXEC) == 1) {
    std::memcpy(&listener, CMSG_DATA(CMSG_FIRSTHDR(&message.header)), sizeof listener);
  }
  return Descriptor(listener);
}

}  // namespace rootsmith::sandbox
