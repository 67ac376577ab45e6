# shellcheck shell=bash
# Two builds in different folders give the same bytes, with -ffile-prefix-map.
cat >main.cc <<'END'
#include <cassert>
#include <cstdio>
int main(int count, char **) { assert(count); try { throw __FILE__; } catch (const char *file) { std::puts(file); } }
END
build_in() (
  mkdir -p "$1"
  cp main.cc "$1"
  cd "$1" || exit
  $CXX -g -ffile-prefix-map="$PWD"=/source -fPIC -c "$PWD/main.cc"
  $CXX main.o -o program
  $CXX -shared main.o -o library
  $CXX -O1 -flto -ffile-prefix-map="$PWD"=/source "$PWD/main.cc" -o optimized
)
build_in one
build_in another/folder
for file in main.o program library optimized; do holds "$file" cmp {one,another/folder}/"$file"; done
show __FILE__ run one/program
