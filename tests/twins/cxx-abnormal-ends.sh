# shellcheck shell=bash
# An uncaught exception, a pure virtual call and their like abort, and the first says what it was.
cat >main.cc <<'END'
#include "twin.h"
#include <stdexcept>
struct Base { Base() { indirect(); } void indirect() { pure(); } virtual void pure() = 0; };
struct Derived : Base { void pure() override {} };
struct Rude { ~Rude() noexcept(false) { throw 2; } };
int main(int count, char **) {
  if (count > 1) throw std::domain_error("the reason");
  say("pure virtual: %d", ending_of([] { Derived derived; }));
  say("throw while unwinding: %d", ending_of([] { try { Rude rude; throw 1; } catch (...) {} }));
  say("nothing to throw again: %d", ending_of([] { throw; }));
}
END
build_and_run "$CXX" main.cc
holds 'uncaught aborts' ends_with 134 run ./a.out uncaught
holds 'it names the type' fails_with std::domain_error run ./a.out uncaught
holds 'it gives the message' fails_with 'the reason' run ./a.out uncaught
