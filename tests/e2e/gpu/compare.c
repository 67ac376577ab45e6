// Runs kernel.ptx on the first NVIDIA GPU, and counts the results that agree with this machine's libgcc.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "sums.h"

static void* driver;

static void require(int status, const char* name) {
  if (status == 0) return;
  fprintf(stderr, "%s failed with %d\n", name, status);
  exit(1);
}

#define CALL(name, ...) require(((int (*)())dlsym(driver, #name))(__VA_ARGS__), #name)

int main(void) {
  static __int128 on_gpu[seed_count][sum_count];
  void *context, *module, *kernel, *results, *arguments[] = {&results};
  require(!(driver = dlopen("libcuda.so.1", RTLD_NOW)), "dlopen");
  CALL(cuInit, 0);
  CALL(cuCtxCreate_v2, &context, 0, 0);
  CALL(cuModuleLoad, &module, "kernel.ptx");
  CALL(cuModuleGetFunction, &kernel, module, "kernel");
  CALL(cuMemAlloc_v2, &results, sizeof on_gpu);
  CALL(cuLaunchKernel, kernel, 1, 1, 1, seed_count, 1, 1, 0, NULL, arguments, NULL);
  CALL(cuMemcpyDtoH_v2, on_gpu, results, sizeof on_gpu);

  int agree = 0;
  for (long seed = 0; seed < seed_count; ++seed) {
    __int128 here[sum_count];
    compute(seed, here);
    for (int i = 0; i < sum_count; ++i) agree += here[i] == on_gpu[seed][i];
  }
  printf("%d of %d agree\n", agree, seed_count * sum_count);
}
