# shellcheck shell=bash
# The runtime works in a library's constructors, before the program's, and in its last destructors.
cat >library.cc <<'END'
#include "twin.h"
#include <iostream>
#include <sstream>
#include <system_error>
static void use_runtime(const char *when) {
  std::ostringstream text;
  text << 1.5 << ' ' << std::generic_category().name();
  try { throw std::runtime_error(text.str()); } catch (const std::exception &error) {
    std::cout << when << ": " << error.what() << std::endl;
  }
}
static struct Life {
  Life() { use_runtime("constructor"), std::cout << std::showpos; }
  ~Life() { use_runtime("destructor"); }
} life;
__attribute__((destructor)) static void last() { use_runtime("destructor function"); }
EXPORT void touch() {}
END
cat >main.cc <<'END'
#include "twin.h"
#include <iostream>
EXPORT void touch();
int main() {
#ifdef LOADS
  load("./liblife.so", RTLD_LOCAL);
#else
  touch();
#endif
  std::cout << "flags from the constructor: " << 1 << std::endl;
}
END
echo 'void touch(void); int main(void) { touch(); return 0; }' >main.c
$CXX -shared -fPIC library.cc -o liblife.so
# The output is sorted, because the libc chooses which kind of destructor runs first.
sorted() { build_and_run "$@" | sort; }
part linked sorted "$CXX" main.cc ./liblife.so
part loaded sorted "$CXX" -DLOADS main.cc -ldl
part c-linked sorted "$CC" main.c ./liblife.so
