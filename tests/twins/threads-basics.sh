# shellcheck shell=bash
# Keys, barriers, timed waits, kinds of mutex and fork handlers, whose symbols have had several versions.
cat >main.c <<'END'
#include "twin.h"
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <time.h>
static pthread_key_t key;
static pthread_barrier_t barrier;
static int destroyed, forks;
static void destroy(void *value) { __sync_fetch_and_add(&destroyed, 1); }
static void count_fork(void) { forks++; }
static void exit_with_forks(void) { _exit(forks); }
static void *work(void *value) {
  pthread_setspecific(key, value);
  errno = ENOENT;
  pthread_barrier_wait(&barrier);
  return pthread_getspecific(key);
}
int main(void) {
  pthread_t threads[2];
  void *results[2];
  pthread_key_create(&key, destroy);
  pthread_barrier_init(&barrier, 0, 3);
  for (int i = 0; i < 2; i++) pthread_create(&threads[i], 0, work, &threads[i]);
  errno = 0;
  pthread_barrier_wait(&barrier);
  holds("own errno", errno != ENOENT);
  for (int i = 0; i < 2; i++) pthread_join(threads[i], &results[i]);
  holds("own values", results[0] == &threads[0] && results[1] == &threads[1]);
  say("key destructors: %d", destroyed);

  pthread_mutexattr_t kind;
  pthread_mutex_t mutex;
  pthread_mutexattr_init(&kind);
  pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_ERRORCHECK);
  pthread_mutex_init(&mutex, &kind);
  pthread_mutex_lock(&mutex);
  holds("deadlock is seen", pthread_mutex_lock(&mutex) == EDEADLK);

  pthread_condattr_t clock;
  pthread_cond_t never;
  struct timespec now;
  pthread_condattr_init(&clock);
  pthread_condattr_setclock(&clock, CLOCK_MONOTONIC);
  holds("monotonic condition", pthread_cond_init(&never, &clock) == 0);
  clock_gettime(CLOCK_MONOTONIC, &now);
  holds("timed wait", pthread_cond_timedwait(&never, &mutex, &now) == ETIMEDOUT);
  sem_t none;
  sem_init(&none, 0, 0);
  holds("timed semaphore", sem_timedwait(&none, &now) < 0 && errno == ETIMEDOUT);
  cpu_set_t processors;
  holds("affinity", !pthread_getaffinity_np(pthread_self(), sizeof processors, &processors) && CPU_COUNT(&processors) > 0);

  pthread_atfork(count_fork, 0, count_fork);
  say("fork handlers: %d", ending_of(exit_with_forks));
  return 0;
}
END
build_and_run "$CC" -pthread main.c -lrt
