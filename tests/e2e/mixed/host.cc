// Another compiler's program. It opens our plug-in, in the scope that its argument names, and must be none
// the worse.
#include <dlfcn.h>

#include "work.hpp"

// As in programs from Red Hat's newer compilers, node among them, which export parts of the library.
#ifdef EXPORTS_STREAMS
template std::basic_ostringstream<char>::basic_ostringstream();
#endif

int main(int, char** words) {
  std::cout << std::hex;
  void* plugin = dlopen("./plugin.so", RTLD_NOW | (words[1][0] == 'g' ? RTLD_GLOBAL : RTLD_LOCAL));
  if (plugin == nullptr) return std::cout << dlerror(), 1;
  const char* fault = reinterpret_cast<const char* (*)()>(dlsym(plugin, "plugin_works"))();
#ifdef CATCHES
  try {
    reinterpret_cast<void (*)()>(dlsym(plugin, "plugin_throws"))();
  } catch (const std::runtime_error&) {
  }
#endif
  dlclose(plugin);
  if (fault == nullptr && std::uncaught_exception()) fault = "the count of exceptions";
  if (fault == nullptr) fault = work();
  std::cout << (fault != nullptr ? fault : "ok") << ' ' << 255 << std::endl;
}
