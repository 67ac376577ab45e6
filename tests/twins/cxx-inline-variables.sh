# shellcheck shell=bash
# In which ways two sides share an inline variable or a template's static member.
cat >shared.h <<'END'
#include "twin.h"
inline int variable;
template <class T> struct Holder { static int member; };
template <class T> int Holder<T>::member;
inline int &local_static() { static int value; return value; }
END
cat >other.cc <<'END'
#include "shared.h"
EXPORT void raise_all() { variable++, Holder<int>::member++, local_static()++; }
END
cat >one.cc <<'END'
#include "shared.h"
CHECKS {
  call("raise_all");
  say("seen here: %d %d %d", variable, Holder<int>::member, local_static());
}
END
across
