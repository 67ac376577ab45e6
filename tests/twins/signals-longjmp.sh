# shellcheck shell=bash
# Jumps out of calls and handlers restore the signal mask when asked to, also when they are fortified.
cat >main.c <<'END'
#include "twin.h"
#include <setjmp.h>
#include <signal.h>
static sigjmp_buf back;
static jmp_buf plain;
static void handle(int number) { siglongjmp(back, 1); }
static NOINLINE void jump(int value) { longjmp(plain, value); }
static int is_blocked(void) {
  sigset_t mask;
  sigprocmask(SIG_BLOCK, 0, &mask);
  return sigismember(&mask, SIGUSR1);
}
int main(void) {
  volatile int rounds = 0;
  if (setjmp(plain) < 3) jump(++rounds);
  say("rounds: %d", rounds);
  sigaction(SIGUSR1, &(struct sigaction){.sa_handler = handle}, 0);
  if (!sigsetjmp(back, 1)) raise(SIGUSR1);
  say("blocked with a saved mask: %d", is_blocked());
  if (!sigsetjmp(back, 0)) raise(SIGUSR1);
  say("blocked with none: %d", is_blocked());
  return 0;
}
END
part plain build_and_run "$CC" main.c
part fortified build_and_run "$CC" -O2 -D_FORTIFY_SOURCE=2 main.c
