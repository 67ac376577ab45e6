#include <solv/evr.h>
#include <solv/pool.h>
#include <solv/repo.h>
#include <solv/repo_deb.h>
#include <stdio.h>

int main(void) {
  char index[] = "Package: a\nVersion: 1\nArchitecture: all\n";
  Pool* pool = pool_create();
  pool_setdisttype(pool, DISTTYPE_DEB);
  Repo* repository = repo_create(pool, "");
  repo_add_debpackages(repository, fmemopen(index, sizeof index - 1, "r"), 0);
  return repository->nsolvables != 1 || pool_evrcmp_str(pool, "1~rc", "1", EVRCMP_COMPARE) >= 0;
}
