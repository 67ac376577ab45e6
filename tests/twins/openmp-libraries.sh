# shellcheck shell=bash
# A process has one OpenMP runtime: a library joins its caller's team and takes its settings.
# needs: openmp
cat >other.cc <<'END'
#include "twin.h"
#include <omp.h>
EXPORT int limit() { return omp_get_max_threads(); }
EXPORT int team() { return omp_get_num_threads(); }
EXPORT void share_loop(int *rounds) {
#pragma omp for
  for (int i = 0; i < 30; i++) __sync_fetch_and_add(rounds, 1);
}
EXPORT int own_team() {
  int size = 0;
#pragma omp parallel
  __sync_fetch_and_add(&size, 1);
  return size;
}
END
cat >one.cc <<'END'
#include "twin.h"
#include <omp.h>
CHECKS {
  omp_set_num_threads(3);
  say("limit there: %d", call<int>("limit"));
  int team = 0, nested = 0, rounds = 0;
#pragma omp parallel
  {
    call("share_loop", &rounds);
#pragma omp master
    team = call<int>("team"), nested = call<int>("own_team");
  }
  say("team there: %d", team);
  say("rounds of a shared loop: %d", rounds);
  say("nested team: %d", nested);
  say("own team: %d", call<int>("own_team"));
}
END
OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive across -fopenmp
