// Before 2.18, glibc unloads a library whose thread_local objects are yet to be destroyed, and the thread
// then crashes as it ends. This wraps the runtime's __cxa_thread_atexit, and keeps such a library loaded.
#define _GNU_SOURCE
#include <dlfcn.h>

// A process that lacks these functions cannot unload a library.
#pragma weak dladdr
#pragma weak dlopen

__attribute__((visibility("hidden"))) extern int rs_real__cxa_thread_atexit(void (*)(void*), void*, void*);
__attribute__((visibility("hidden"))) extern void* __dso_handle;

int __cxa_thread_atexit(void (*destroy)(void*), void* object, void* library) {
  static void* last_kept;
  Dl_info found;
  if (dladdr && dlopen && library && library != &__dso_handle &&
      library != __atomic_load_n(&last_kept, __ATOMIC_RELAXED) && dladdr(library, &found) &&
      dlopen(found.dli_fname, RTLD_LAZY | RTLD_NOLOAD))
    __atomic_store_n(&last_kept, library, __ATOMIC_RELAXED);
  return rs_real__cxa_thread_atexit(destroy, object, library);
}
