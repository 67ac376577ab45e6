# shellcheck shell=bash
# A plugin that carries its own runtimes needs none, hides them when asked to, and works in any program.
cat >plugin.cc <<'END'
#include "twin.h"
#include <sstream>
EXPORT void work() {
  std::ostringstream text;
  try { (void)std::string().at(1); } catch (const std::exception &) { text << "caught " << 2.5; }
  say("plugin: %s", text.str().c_str());
}
END
cat >main.c <<'END'
#include "twin.h"
int main(void) {
  ((void (*)(void))symbol(load("./plugin.so", RTLD_GLOBAL), "work"))();
#ifdef __cplusplus
  holds("own exception", throws(int, throw 1));
#endif
  return 0;
}
END
cp main.c main.cc
$CXX -shared -fPIC plugin.cc -o plugin.so -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL,-Bsymbolic
holds 'needs no runtime' omits 'c\+\+|gcc_s|unwind' needed_by plugin.so
holds 'exports no runtime' omits '__cxa_|__gxx_|_Unwind_' exports_of plugin.so
part c build_and_run "$CC" main.c -ldl
part cxx build_and_run "$CXX" main.cc -ldl
