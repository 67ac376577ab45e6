# shellcheck shell=bash
# How much stack a thread gets by default, from its attributes, and beside large thread-local data.
cat >main.c <<'END'
#include "twin.h"
#include <limits.h>
#include <pthread.h>
static __thread volatile char data[DATA];
static void *use(void *kibibytes) {
  volatile char block[1024];
  block[0] = data[0];
  if (kibibytes) use((char *)kibibytes - 1);
  return (void *)(size_t)block[0];
}
static void in_thread(size_t size, size_t kibibytes) {
  pthread_attr_t attributes;
  pthread_t thread;
  pthread_attr_init(&attributes);
  if (size && pthread_attr_setstacksize(&attributes, size)) _exit(1);
  if (pthread_create(&thread, size ? &attributes : 0, use, (void *)kibibytes)) _exit(2);
  pthread_join(thread, 0);
}
static void modest(void) { in_thread(0, 64); }
static void deep(void) { in_thread(0, 1024); }
static void asked_for(void) { in_thread(16 << 20, 12 << 10); }
static void smallest(void) { in_thread(PTHREAD_STACK_MIN + 8192, 1); }
int main(void) {
  holds("64 KiB by default", !ending_of(modest));
  holds("1 MiB by default", !ending_of(deep));
  holds("12 MiB when asked for", !ending_of(asked_for));
  if (DATA == 1) holds("near the least size", !ending_of(smallest));
  return 0;
}
END
cp main.c main.cc
part c build_and_run "$CC" -DDATA=1 -pthread main.c
part cxx build_and_run "$CXX" -DDATA=1 -pthread main.cc
part large-data build_and_run "$CC" -DDATA=1000000 -pthread main.c
part linker-flag build_and_run "$CC" -DDATA=1 -pthread main.c -Wl,-z,stack-size=4194304
