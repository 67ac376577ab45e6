// With PART, a library that looks at the C++ runtime's state. Without, a program that sets that state, and
// asks both the library that it is linked with and a copy that it opens.
#include <dlfcn.h>

#include <iostream>
#include <system_error>

extern "C" bool shares_state(const std::error_category* category);

#ifdef PART
bool shares_state(const std::error_category* category) {
  try {
    throw;
  } catch (int) {
    return category == &std::generic_category() && std::cout.precision() == 3;
  }
}
#else
int main() {
  std::cout.precision(3);
  void* plugin = dlopen("./plugin.so", RTLD_NOW);
  if (plugin == nullptr) std::cerr << dlerror() << '\n';
  const auto opened = reinterpret_cast<decltype(&shares_state)>(dlsym(plugin, "shares_state"));
  try {
    throw 1;
  } catch (int) {
    const auto* category = &std::generic_category();
    std::cout << (shares_state(category) && opened(category) ? "ok" : "wrong") << '\n';
  }
}
#endif
