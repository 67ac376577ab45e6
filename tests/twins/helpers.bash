# shellcheck shell=bash
# What scripts/twins gives each twin, beside CC, CXX, FC, AR, RANLIB, NM and STRIP.
#
# A twin prints one line for each check, as "NAME: VALUE". With Debian's compiler, it must end well and never print FAILED.
# A line "# needs: WORD..." leaves it out where the toolchain lacks fortran, openmp, profile or ubsan.
set -o pipefail
ulimit -S -c 0
# glibc takes its threads' stack size from this.
ulimit -S -s 8192

FAMILY=gcc
[[ $CC != *clang ]] || FAMILY=clang

run() { ${RUN:+"$RUN"} "$@"; }

# Runs a binutils program that has no variable of its own, as in `tool readelf -d a.out`.
tool() { "${RUN%run}$1" "${@:2}"; }

# Runs a command and sets `status`. An `if` or `||` would switch off -e within the command.
attempt() {
  set +e
  (set -e; "$@")
  status=$?
  set -e
}

# These take a name and a command. If the command fails, the twin goes on, so that one fault hides no other.

# Prints whether the command ends well.
holds() {
  attempt "${@:2}" >&2
  if ((status == 0)); then echo "$1: yes"; else echo "$1: FAILED"; fi
}

# Prints the command's output as the value.
show() {
  attempt "${@:2}" >.shown
  if ((status == 0)) && [[ -s .shown ]]; then echo "$1: $(paste -sd' ' .shown)"; else echo "$1: FAILED"; fi
}

# Prints the command's own checks, as "NAME/CHECK: VALUE".
part() {
  attempt "${@:2}" >".part$BASH_SUBSHELL"
  awk -v name="$1" '{ print name "/" $0 }' ".part$BASH_SUBSHELL"
  ((status == 0)) || echo "$1: FAILED with status $status"
}

# These are conditions, for `holds`.

prints() { "${@:2}" >.printed && grep -Eq -- "$1" .printed; }
omits() { "${@:2}" >.printed && ! grep -E -- "$1" .printed; }
is_quiet() { "$@" 2>.said >/dev/null && ! grep . .said; }
fails_with() { ! "${@:2}" 2>.said && grep -Eq -- "$1" .said; }
ends_with() { attempt "${@:2}" && ((status == $1)); }

# Runs a compiler's command, and then the a.out that it made.
build_and_run() { rm -f a.out && "$@" && run ./a.out; }

type_of() { tool readelf -h "$1" | awk '$1 == "Type:" { print $2 }'; }
needed_by() { tool readelf -d "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'; }
exports_of() { "$NM" -D --defined-only "$1" | awk '$2 != "A" { print $3 }' | sort; }

# The names that linkers and start-up files define are not a library's own.
own_exports_of() { exports_of "$1" | grep -Evx '_init|_fini|_edata|_+end_*|_+bss_(start|end)_*'; }

write_hello() {
  printf '#include <stdio.h>\nint main(void) { return puts("greeting: hello") < 0; }\n' >hello.c
}

# For build systems: main.c calls shared.cc, which calls core.c, which needs libm.
write_project() {
  printf '#include <math.h>\ndouble core(double x) { return cbrt(x); }\nint not_for_export;\n' >core.c
  cat >shared.cc <<'END'
extern "C" double core(double);
extern "C" double shared(double x) { try { throw core(x); } catch (double root) { return root; } }
END
  cat >main.c <<'END'
#include "twin.h"
double shared(double);
int main(void) { return say("the root is %g", shared(27)); }
END
}

cat >twin.h <<'END'
#pragma once
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each line goes out at once, so that a crash loses none. */
#define say(...) (printf(__VA_ARGS__), putchar('\n'), fflush(stdout))
#define holds(name, ...) say("%s: %s", name, (__VA_ARGS__) ? "yes" : "FAILED")
#define NOINLINE __attribute__((noinline))

static inline void *loaded(void *result) {
  if (!result) fprintf(stderr, "%s\n", dlerror()), exit(1);
  return result;
}
static inline void *load(const char *path, int scope) { return loaded(dlopen(path, RTLD_NOW | scope)); }
static inline void *symbol(void *library, const char *name) { return loaded(dlsym(library, name)); }

/* How a child that calls the function ends, as a shell would say it. One that hangs gets SIGALRM. */
static inline int ending_of(void (*function)(void)) {
  int status = 0;
  if (fork() == 0) alarm(5), function(), _exit(0);
  wait(&status);
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

#ifdef __cplusplus
#define EXPORT extern "C" __attribute__((visibility("default")))
#define throws(type, ...) \
  [&] { try { __VA_ARGS__; } catch (type const &) { return true; } catch (...) {} return false; }()

/* For `across`: CHECKS starts the checks of one.cc, and call<RESULT>("NAME", ...) calls a function of other.cc. */
static void *other_library __attribute__((unused));
#define CHECKS \
  static void checks(); \
  EXPORT void run_checks(void *other) { other_library = other, checks(); } \
  static void checks()
template <class Result = void, class... Arguments> static Result call(const char *name, Arguments... arguments) {
  return ((Result(*)(Arguments...))symbol(other_library, name))(arguments...);
}
#else
#define EXPORT __attribute__((visibility("default")))
#endif
END

# Where a twin speaks of two "sides", it means the code in one.cc and in other.cc, which end up in different binaries.
# Builds one.cc and other.cc with the given flags, and runs the checks in each of these ways, or in those of WAYS:
#   linked, local, global        one.cc is in a C++ program, which links libother.so or loads it in that scope
#   c-linked, c-local, c-global  a C program links or loads both libone.so and libother.so
across() {
  local way ways=${WAYS:-linked local global c-linked c-local c-global} flags=(-pthread "$@" -ldl)
  cat >host.c <<'END'
#include "twin.h"
void run_checks(void *other), other_is_linked(void);
int main(int count, char **words) {
  alarm(20);
#ifdef LINKED
  other_is_linked();
  run_checks(RTLD_DEFAULT);
#else
  int scope = strstr(words[1], "global") ? RTLD_GLOBAL : RTLD_LOCAL;
#ifdef LOADS_BOTH
  void (*run_checks)(void *) = symbol(load("./libone.so", scope), "run_checks");
#endif
  run_checks(load("./libother.so", scope));
#endif
  return 0;
}
END
  echo 'EXPORT void other_is_linked() {}' >>other.cc
  $CXX -std=c++17 -fPIC -w -c one.cc "${flags[@]}"
  $CXX -std=c++17 -fPIC -w -shared other.cc -o libother.so "${flags[@]}"
  [[ $ways != *c-* ]] || $CXX -shared one.o -o libone.so "${flags[@]}"
  for way in $ways; do part "$way" run_in_way "$way" "${flags[@]}"; done
}

run_in_way() {
  local program=${1/global/local}
  [[ -f $program ]] || case $program in
  linked) $CC -DLINKED -c host.c && $CXX host.o one.o ./libother.so -o linked "${@:2}" ;;
  local) $CC -c host.c && $CXX host.o one.o -o local "${@:2}" ;;
  c-linked) $CC -DLINKED host.c ./libone.so ./libother.so -o c-linked -pthread -ldl ;;
  c-local) $CC -DLOADS_BOTH host.c -o c-local -pthread -ldl ;;
  esac
  run "./$program" "$1"
}

has_file() { [[ -f $($CC -print-file-name="$1") ]]; }
has_clang_runtime() { [[ -n $(find -L "$($CC -print-resource-dir)/lib" -name "libclang_rt.$1*" 2>/dev/null) ]]; }

# Prints two lines for scripts/twins: the facts that `differences` can name, and the features that the toolchain offers.
describe_compiler() {
  cat >libc.c <<'END'
#include <stdio.h>
#ifdef __GLIBC__
#include <gnu/libc-version.h>
int main(void) { printf("glibc-2.%d running-glibc-%s\n", __GLIBC_MINOR__, gnu_get_libc_version()); }
#else
int main(void) { puts("musl"); }
#endif
END
  printf '%s ' $FAMILY "${RUN%-run}"
  if prints _LIBCPP_VERSION "$CXX" -E -dM -xc++ - <<<'#include <cstddef>'; then printf 'libc++ '; else printf 'libstdc++ '; fi
  build_and_run "$CC" libc.c
  [[ -z $FC ]] || printf 'fortran '
  if prints yes "$CC" -E -P -xc - <<<$'#if __has_include(<omp.h>)\nyes\n#endif'; then printf 'openmp '; fi
  if [[ $FAMILY == gcc ]]; then
    if has_file libgcov.a; then printf 'profile '; fi
    if has_file libubsan.a || has_file libubsan.so; then printf 'ubsan '; fi
  else
    if has_clang_runtime profile; then printf 'profile '; fi
    if has_clang_runtime ubsan_standalone; then printf 'ubsan '; fi
  fi
  echo
}
