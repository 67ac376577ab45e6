# shellcheck shell=bash
# A handler gets its details and an aligned stack, and the interrupted code keeps its state.
cat >main.c <<'END'
#include "twin.h"
#include <errno.h>
#include <signal.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/time.h>
static volatile int aligned, value, ticks;
static volatile double scratch = 1;
static char *volatile page, *volatile address;
static void on_queued(int number, siginfo_t *details, void *context) {
  long long local __attribute__((aligned));
  void *volatile where = &local;
  aligned = (size_t)where % __alignof__(local) == 0;
  value = details->si_value.sival_int;
  /* On x86-64 this saves vector registers, and faults if the stack is not aligned. */
  char text[16];
  snprintf(text, sizeof text, "%g", scratch);
}
static void on_fault(int number, siginfo_t *details, void *context) {
  address = details->si_addr;
  mprotect(page, 1, PROT_READ | PROT_WRITE);
}
static void on_tick(int number, siginfo_t *details, void *context) { scratch = scratch * 1.5 + 1, ticks++; }
static void handle(int number, void (*handler)(int, siginfo_t *, void *)) {
  struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO};
  sigaction(number, &action, 0);
}
int main(void) {
  handle(SIGUSR1, on_queued);
  sigqueue(getpid(), SIGUSR1, (union sigval){.sival_int = 42});
  say("queued value: %d", value);
  holds("aligned stack", aligned);

  handle(SIGSEGV, on_fault);
  page = mmap(0, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ((volatile char *)page)[5] = 9;
  holds("fault, and a second try", address == page + 5 && page[5] == 9);

  handle(SIGALRM, on_tick);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 2000}, {0, 2000}}, 0);
  double sum = 0;
  long long rounds = 0;
  for (; ticks < 5; rounds++) sum += 2;
  int interrupted = pause() < 0 && errno == EINTR;
  signal(SIGALRM, SIG_IGN);
  holds("registers", sum == 2.0 * rounds);
  holds("interrupted call", interrupted);
  return 0;
}
END
part dynamic build_and_run "$CC" -O2 main.c
part static build_and_run "$CC" -O2 -static main.c
