# shellcheck shell=bash
# The libraries that come with a libc are there under their usual names.
try() {
  printf '#include "twin.h"\n#include <%s>\nint main(int count, char **words) { return !(%s); }\n' "$2" "$3" >main.c
  holds "-l$1" build_and_run "$CC" main.c "-l$1"
}
try m math.h 'cbrt(count * 8) > 1.9'
try dl dlfcn.h 'dlopen(0, RTLD_NOW)'
try pthread pthread.h '!pthread_key_create(&(pthread_key_t){0}, 0)'
try rt time.h '!clock_gettime(CLOCK_MONOTONIC, &(struct timespec){0})'
try util utmp.h 'login_tty(-1) < 0'
try crypt crypt.h '!strcmp(crypt("secret", "ab"), "abNANd1rDfiNc")'
try resolv resolv.h 'ns_get16((unsigned char *)"\1\2") == 258'
try c stdio.h 'fileno(stdout) == 1'
# Rust and libtool link these libraries by name.
try gcc_s unwind.h '(void *volatile){_Unwind_Resume}'
try gcc stdlib.h '__builtin_popcountll(count) == 1'
