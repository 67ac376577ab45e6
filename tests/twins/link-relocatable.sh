# shellcheck shell=bash
# -r joins objects into one, adds no library or start-up code, and keeps constructors and exceptions.
cat >first.cc <<'END'
#include "twin.h"
inline int &shared() { static int value; return value; }
static int started = ++shared();
void fail() { throw shared(); }
END
cat >second.cc <<'END'
#include "twin.h"
inline int &shared() { static int value; return value; }
static int started = ++shared();
void fail();
int main() { try { fail(); } catch (int value) { say("constructors: %d", value); } }
END
$CXX -c first.cc second.cc
join_with() {
  "$@" -r first.o second.o -o joined.o
  show type type_of joined.o
  holds 'nothing added' omits ' (_start|printf|__cxa_throw)$' "$NM" --defined-only joined.o
  build_and_run "$CXX" joined.o
}
part c-driver join_with "$CC"
part cxx-driver join_with "$CXX"
part nostdlib join_with "$CXX" -nostdlib
part ld join_with tool ld
