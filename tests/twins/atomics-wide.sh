# shellcheck shell=bash
# Both sides take the same lock for an atomic object that is too wide for the processor.
cat >wide.h <<'END'
#include "twin.h"
struct Wide { long long parts[4]; };
END
cat >other.cc <<'END'
#include "wide.h"
EXPORT void load_wide(Wide *from, Wide *to) { __atomic_load(from, to, __ATOMIC_SEQ_CST); }
END
cat >one.cc <<'END'
#include "wide.h"
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/mman.h>
static Wide *wide, seen;
static sem_t store_has_begun;
// The store faults while it holds its lock. A load that shares the lock must wait, and so sees the new value.
static void pause_store(int) {
  mprotect(wide, sizeof *wide, PROT_READ | PROT_WRITE);
  sem_post(&store_has_begun);
  usleep(50000);
}
static void *load_there(void *) { return sem_wait(&store_has_begun), call("load_wide", wide, &seen), nullptr; }
CHECKS {
  wide = (Wide *)mmap(0, sizeof *wide, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  sem_init(&store_has_begun, 0, 0);
  signal(SIGSEGV, pause_store);
  pthread_t thread;
  pthread_create(&thread, 0, load_there, 0);
  Wide value = {{1, 2, 3, 4}};
  __atomic_store(wide, &value, __ATOMIC_SEQ_CST);
  pthread_join(thread, 0);
  holds("the load waits for the store", !memcmp(&seen, &value, sizeof value));
}
END
across -latomic
