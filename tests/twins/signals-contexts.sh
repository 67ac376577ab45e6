# shellcheck shell=bash
# swapcontext runs a coroutine, which can throw and catch on its own stack.
cat >main.cc <<'END'
#include "twin.h"
#include <ucontext.h>
static ucontext_t caller, coroutine;
static char stack[1 << 18];
static void body(int first, int second) {
  say("arguments: %d %d %g", first, second, 0.5);
  swapcontext(&coroutine, &caller);
  holds("exception", throws(int, throw 1));
}
int main() {
  getcontext(&coroutine);
  coroutine.uc_stack.ss_sp = stack, coroutine.uc_stack.ss_size = sizeof stack, coroutine.uc_link = &caller;
  makecontext(&coroutine, (void (*)())body, 2, 3, 4);
  swapcontext(&caller, &coroutine);
  say("caller: resumed");
  swapcontext(&caller, &coroutine);
  say("coroutine: ended");
}
END
part contexts build_and_run "$CXX" main.cc
