# shellcheck shell=bash
# An exception leaves a callback of qsort or of std::call_once, which may then be tried again.
cat >main.cc <<'END'
#include "twin.h"
#include <mutex>
static void from_qsort() {
  int numbers[] = {2, 1};
  void (*volatile sort)(void *, size_t, size_t, int (*)(const void *, const void *)) = qsort;
  _exit(!throws(int, sort(numbers, 2, sizeof(int), [](const void *, const void *) -> int { throw 1; })));
}
static std::once_flag flag;
static void from_once() { _exit(!throws(int, std::call_once(flag, [] { throw 1; }))); }
static void once_again() {
  alarm(2);
  try { std::call_once(flag, [] { throw 1; }); } catch (int) {}
  std::call_once(flag, [] { _exit(0); });
  _exit(1);
}
int main() {
  holds("qsort", !ending_of(from_qsort));
  holds("call_once", !ending_of(from_once));
  holds("call_once again", !ending_of(once_again));
}
END
build_and_run "$CXX" -pthread main.cc
