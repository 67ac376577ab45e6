# shellcheck shell=bash
# Loops, tasks, locks and private data of OpenMP, and its settings from the environment.
# needs: openmp
cat >main.c <<'END'
#include "twin.h"
#include <omp.h>
static int mine;
#pragma omp threadprivate(mine)
static int fibonacci(int n) {
  int a, b;
  if (n < 2) return n;
#pragma omp task shared(a)
  a = fibonacci(n - 1);
  b = fibonacci(n - 2);
#pragma omp taskwait
  return a + b;
}
int main(void) {
  long long sum = 0;
  int threads = 0, numbers = 0, result = 0;
  omp_lock_t lock;
  omp_init_lock(&lock);
#pragma omp parallel
  {
    mine = omp_get_thread_num();
#pragma omp for schedule(dynamic, 7) reduction(+ : sum)
    for (int i = 1; i <= 1000; i++) sum += i;
    omp_set_lock(&lock);
    threads++, numbers += mine;
    omp_unset_lock(&lock);
#pragma omp single
    result = fibonacci(10);
  }
  say("threads: %d", threads);
  say("private numbers: %d", numbers);
  say("sum: %lld", sum);
  say("tasks: %d", result);
  holds("clock", omp_get_wtime() > 0);
  return 0;
}
END
OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive build_and_run "$CC" -fopenmp main.c
