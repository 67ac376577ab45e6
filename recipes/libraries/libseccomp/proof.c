#include <seccomp.h>
#include <sys/syscall.h>

int main(void) { return seccomp_syscall_resolve_name("uname") != SYS_uname; }
