// Wraps the shared runtime's error categories, and the functions that throw with them.
//
// Categories are compared by address. In a process that also has the system's libstdc++, inline code can take
// a category from either runtime. So if that libstdc++ is from GCC 8 or later, its categories are used
// instead of ours. Earlier versions map no errno to std::errc.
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
