# shellcheck shell=bash
# At exit, handlers and static objects go in reverse order, a library's too, and output is flushed last.
cat >noisy.h <<'END'
#include "twin.h"
namespace { struct Noisy { const char *name; ~Noisy() { printf("at exit: %s\n", name); } }; }
END
cat >library.cc <<'END'
#include "noisy.h"
static Noisy global{"global of the library"};
EXPORT void make() { static Noisy local{"local of the library"}; }
END
cat >main.cc <<'END'
#include "noisy.h"
EXPORT void make();
static Noisy global{"global"};
int main() {
  atexit([] { printf("at exit: first handler\n"); });
  make();
  static Noisy local{"local"};
  atexit([] { atexit([] { printf("at exit: handler from a handler\n"); }); });
  Noisy never{"FAILED"};
  exit(3);
}
END
$CXX -shared -fPIC library.cc -o library.so
$CXX main.cc ./library.so
attempt run ./a.out
echo "status: ${status:?}"
