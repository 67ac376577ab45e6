# shellcheck shell=bash
# The flags that hide or bind a library's symbols do not give it a runtime of its own.
cat >other.cc <<'END'
#include "twin.h"
#include <exception>
#include <new>
EXPORT void other_fails() { throw std::bad_alloc(); }
EXPORT bool other_has_exception() { return bool(std::current_exception()); }
EXPORT std::new_handler other_handler() { return std::get_new_handler(); }
EXPORT void other_allocates() { int *volatile number = new int; delete number; }
END
cat >main.cc <<'END'
#include "twin.h"
#include <exception>
#include <new>
static int made;
void *operator new(size_t size) { return made++, malloc(size); }
void operator delete(void *block) noexcept { free(block); }
int main() {
  other_library = load("./libother.so", RTLD_LOCAL);
  holds("exception", throws(std::bad_alloc, call("other_fails")));
  try { throw 1; } catch (...) { holds("current exception", call<bool>("other_has_exception")); }
  std::set_new_handler(abort);
  holds("new handler", call<std::new_handler>("other_handler") == abort);
  made = 0, call("other_allocates");
  holds("operator new", made == 1);
}
END
echo '{ global: other_*; local: *; };' >library.map
$CXX -c main.cc
$CXX main.o -o plain -ldl
library_with() { $CXX -shared -fPIC other.cc -o libother.so "$@" && run ./plain; }
program_with() { build_and_run "$CXX" main.o -ldl "$@"; }
part hidden library_with -fvisibility=hidden -fvisibility-inlines-hidden
part version-script library_with -Wl,--version-script=library.map
part symbolic library_with -Wl,-Bsymbolic
part symbolic-functions library_with -Wl,-Bsymbolic-functions
part exclude-libs library_with -Wl,--exclude-libs,ALL
part lto library_with -O2 -flto
part no-undefined library_with -Wl,--no-undefined,--as-needed,--gc-sections
part program-gc-sections program_with -Wl,--gc-sections
part program-exclude-libs program_with -Wl,--exclude-libs,ALL
part program-no-pie program_with -no-pie
