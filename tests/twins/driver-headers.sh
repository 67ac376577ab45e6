# shellcheck shell=bash
# The headers of C, POSIX and Linux compile with no warning in each standard, and the limits come from the libc.
includes() { printf '#include <%s.h>\n' "$@" && echo 'int declared;'; }
c89=(assert ctype errno float limits locale math setjmp signal stdarg stddef stdio stdlib string time)
c99=("${c89[@]}" complex fenv inttypes iso646 stdbool stdint tgmath wchar wctype)
posix=(dirent dlfcn fcntl netdb poll pthread sched semaphore spawn sys/mman sys/resource sys/socket sys/stat sys/wait termios unistd)
compiles() { is_quiet "$1" -Wall -Wextra -fsyntax-only "${@:2}" -; }
holds c89 compiles "$CC" -xc -std=c89 -pedantic < <(includes "${c89[@]}")
holds c99 compiles "$CC" -xc -std=c99 -pedantic < <(includes "${c99[@]}")
holds c11 compiles "$CC" -xc -std=c11 -pedantic < <(includes "${c99[@]}" stdalign stdatomic stdnoreturn)
holds POSIX compiles "$CC" -xc -std=c99 -D_XOPEN_SOURCE=700 < <(includes "${posix[@]}")
holds 'default, optimized' compiles "$CC" -xc -O2 -D_GNU_SOURCE < <(includes "${c99[@]}" "${posix[@]}")
holds 'as C++' compiles "$CXX" -xc++ -O2 < <(includes "${c89[@]}" "${posix[@]}")
holds Linux compiles "$CC" -xc < <(includes elf link sys/epoll sys/inotify sys/syscall asm/unistd linux/{futex,netlink,input,version})
holds freestanding compiles "$CC" -xc -ffreestanding < <(includes float limits stdarg stddef stdint)
holds 'sys/queue.h' compiles "$CC" -xc < <(includes sys/queue)
cat >limits.c <<'END'
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
int main(void) { return printf("%d %d %lld %d\n", PATH_MAX, NAME_MAX, LLONG_MAX, SSIZE_MAX == SIZE_MAX / 2) < 0; }
END
show limits build_and_run "$CC" limits.c
