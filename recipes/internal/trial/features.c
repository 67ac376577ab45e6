#include <stdio.h>

#if defined(TLS)
#include <pthread.h>
static __thread int own = 1;
static void* change(void* unused) {
  own = 2;
  return unused;
}
static int works(void) {
  pthread_t thread;
  return pthread_create(&thread, 0, change, 0) == 0 && pthread_join(thread, 0) == 0 && own == 1;
}
#elif defined(IFUNC)
static int chosen(void) { return 1; }
static int (*choose(void))(void) { return chosen; }
int works(void) __attribute__((ifunc("choose")));
#elif defined(OVERFLOW)
static volatile int largest = 0x7fffffff;
static int works(void) {
  largest += 1;
  return 1;
}
#else
static int works(void) {
  int threads = 0;
#pragma omp parallel num_threads(3) reduction(+ : threads)
  threads += 1;
  return threads == 3;
}
#endif

int main(void) { return puts(works() ? "ok" : "wrong") < 0; }
