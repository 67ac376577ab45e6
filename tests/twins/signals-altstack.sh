# shellcheck shell=bash
# A handler on its own stack survives a stack overflow, in the main thread and in another.
cat >main.c <<'END'
#include "twin.h"
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
static sigjmp_buf back;
static char spare[1 << 16];
static void handle(int number) {
  char local;
  siglongjmp(back, (size_t)&local - (size_t)spare < sizeof spare ? 1 : 2);
}
static volatile int endless = 1;
static int overflow(void) {
  volatile char block[512];
  block[0] = 1;
  return endless ? overflow() + block[0] : 0;
}
static void *survive(void *name) {
  sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, 0);
  switch (sigsetjmp(back, 1)) {
  case 0: overflow(); break;
  case 1: say("%s: handled on the spare stack", (char *)name); break;
  default: say("%s: FAILED", (char *)name);
  }
  sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, 0);
  return 0;
}
int main(void) {
  pthread_t thread;
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = handle, .sa_flags = SA_ONSTACK}, 0);
  survive("main"), survive("main again");
  pthread_create(&thread, 0, survive, "thread");
  pthread_join(thread, 0);
  return 0;
}
END
build_and_run "$CC" -pthread main.c
