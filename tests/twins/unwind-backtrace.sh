# shellcheck shell=bash
# backtrace() names the frames of a program and its library, and of a signal handler.
cat >library.c <<'END'
int in_library(int (*function)(void)) { return function() + 1; }
END
cat >main.c <<'END'
#include "twin.h"
#include <execinfo.h>
#include <signal.h>
int in_library(int (*)(void));
static const char *check;
int innermost(void) {
  void *frames[32];
  int count = backtrace(frames, 32);
  char **names = backtrace_symbols(frames, count);
  const char *ours[] = {"(innermost+", "(in_library+", "(main+"};
  printf("%s:", check);
  for (int i = 0; i < count; i++)
    for (int j = 0; j < 3; j++)
      if (strstr(names[i], ours[j])) printf(" %.*s", (int)strlen(ours[j]) - 2, ours[j] + 1);
  say("%s", "");
  return 0;
}
static void handle(int number) { innermost(); }
static int interrupt(void) { return raise(SIGUSR1); }
int main(void) {
  check = "calls", in_library(innermost);
  signal(SIGUSR1, handle);
  check = "signal", in_library(interrupt);
  return 0;
}
END
cp main.c main.cc
sed -i 's/^int \(in_library\|innermost\)/EXPORT &/' main.cc
# 32-bit ARM has no unwind tables without this flag, for C or for a function that cannot throw.
$CC -funwind-tables -shared -fPIC library.c -o library.so
part c build_and_run "$CC" -funwind-tables -rdynamic main.c ./library.so
part cxx build_and_run "$CXX" -funwind-tables -rdynamic main.cc ./library.so
