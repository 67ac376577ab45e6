// Starts a project's own main, after the test of the CPU that TEST picks. No such test guards the project's
// code.
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>

int project_main(int argc, char** argv);

#if defined __x86_64__
#define HAS_BASELINE __builtin_cpu_supports("sse2")
#define HAS_NEWER __builtin_cpu_supports("avx2")
#define NEWER "vpaddd %ymm0, %ymm0, %ymm0"
#elif defined __aarch64__
#define HAS_BASELINE (getauxval(AT_HWCAP) & 1)
#define HAS_NEWER (getauxval(AT_HWCAP) & 1 << 22)
#define NEWER ".inst 0x2518e3e0"
#elif defined __arm__
#define HAS_BASELINE (getauxval(AT_HWCAP) & 1 << 6)
#define HAS_NEWER (getauxval(AT_HWCAP) & 1 << 12)
#define NEWER ".inst 0xf2200150"
#elif defined __powerpc64__
#define HAS_BASELINE (getauxval(AT_HWCAP) & 0x80)
#define HAS_NEWER (getauxval(AT_HWCAP2) & 0x800000)
#define NEWER ".long 0x7c000474"
#else
#define HAS_BASELINE (getauxval(AT_HWCAP) & 2)
#define HAS_NEWER (getauxval(AT_HWCAP) & 1 << 11)
#define NEWER ".byte 0xe7, 0, 0, 0, 0, 0x6d"
#endif

struct Engine {
  char name[100];
  int is_fast;
};

struct Engine* engine;

__attribute__((noinline)) void warm_up(const struct Engine* it) {
  if (it->is_fast) __asm__ volatile(NEWER);
}

int main(int argc, char** argv) {
#if TEST == 1
  if (!HAS_BASELINE) return puts("This CPU is too old.");
#elif TEST == 2
  if (!HAS_NEWER) puts("This will be slow.");
#elif TEST == 3
  engine = calloc(1, sizeof *engine);
  engine->is_fast = HAS_NEWER != 0;
  warm_up(engine);
#endif
  return project_main(argc, argv);
}
