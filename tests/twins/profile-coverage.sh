# shellcheck shell=bash
# --coverage counts the lines of a program, its library and its plugin, over a fork and two runs.
# needs: profile
cat >library.c <<'END'
int twice(int x) {
  return 2 * x; // counted
}
END
sed 's/twice/thrice/' library.c >plugin.c
cat >main.c <<'END'
#include "twin.h"
int twice(int);
int main(void) {
  if (fork() == 0) exit(twice(0));
  wait(0);
  void *plugin = load("./plugin.so", RTLD_LOCAL);
  int (*thrice)(int) = symbol(plugin, "thrice");
  for (int i = 0; i < 3; i++)
    thrice(twice(i)); // counted
  dlclose(plugin);
  return 0;
}
END
$CC --coverage -fPIC -c library.c plugin.c main.c
$CC --coverage -shared library.o -o library.so
$CC --coverage -shared plugin.o -o plugin.so
$CC --coverage main.o ./library.so -ldl
run ./a.out
run ./a.out
count_in() {
  if [[ $FAMILY == gcc ]]; then tool gcov "$1"; else llvm-cov gcov "$1"; fi >&2
  awk '/counted/ { print $1 + 0 }' "$1.gcov"
}
for file in main.c library.c plugin.c; do show "$file" count_in "$file"; done
