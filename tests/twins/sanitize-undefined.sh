# shellcheck shell=bash
# UBSan reports faults in a program and its library, and lets a sound virtual call pass.
# needs: ubsan
cat >shape.h <<'END'
struct Shape { virtual int sides() = 0; };
Shape *make();
int add(int, int);
END
cat >library.cc <<'END'
#include "shape.h"
struct Square : Shape { int sides() override { return 4; } };
Shape *make() { return new Square; }
int add(int a, int b) { return a + b; }
END
cat >main.cc <<'END'
#include "shape.h"
int main(int count, char **words) {
  if (count == 1) return make()->sides() - 4;
  return words[1][0] == 's' ? 1 << (count + 40) : add(0x7fffffff, count);
}
END
flags=(-fsanitize=undefined -fno-sanitize-recover=all)
$CXX "${flags[@]}" -shared -fPIC library.cc -o library.so
$CXX "${flags[@]}" main.cc ./library.so
holds 'sound code' is_quiet run ./a.out
holds 'in the program' fails_with 'main.cc:4.*shift exponent' run ./a.out shift
holds 'in the library' fails_with 'library.cc:4.*signed integer overflow' run ./a.out overflow
