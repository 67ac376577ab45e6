// Stands before the shared runtime's error categories, and the functions that throw with them.
//
// Categories are compared by their address, and in a foreign process inline code can take one from either
// runtime. So where that has the libstdc++ of GCC 8 or later, its own serve. Earlier ones map no errno to
// std::errc.
#define _GNU_SOURCE
#include <dlfcn.h>

typedef void* Function(int);

#define EACH(WITH)                                      \
  WITH(_ZNSt3_V216generic_categoryEv, "GLIBCXX_3.4.21") \
  WITH(_ZNSt3_V215system_categoryEv, "GLIBCXX_3.4.21")  \
  WITH(_ZSt15future_categoryv, "GLIBCXX_3.4.15")        \
  WITH(_ZSt20__throw_system_errori, "GLIBCXX_3.4.11")   \
  WITH(_ZSt20__throw_future_errori, "GLIBCXX_3.4.14")

#define DEFINE(name, version)                                   \
  __attribute__((visibility("hidden"))) Function rs_real##name; \
  static Function* chosen##name = rs_real##name;                \
  void* name(int code) { return chosen##name(code); }
EACH(DEFINE)

#define CHOOSE(name, version) chosen##name = dlvsym(RTLD_DEFAULT, #name, version);

__attribute__((constructor)) static void choose(void) {
  if (dlvsym(RTLD_DEFAULT, "_ZNKSt13random_device13_M_getentropyEv", "GLIBCXX_3.4.25")) {
    EACH(CHOOSE)
  }
  dlerror();
}
