# shellcheck shell=bash
# A plugin finds the program's functions only if the program exports them.
echo 'int from_program(void); int work(void) { return from_program(); }' >plugin.c
cat >main.c <<'END'
#include "twin.h"
int from_program(void) { return 8; }
int main(void) {
  Dl_info place;
  void *plugin = dlopen("./plugin.so", RTLD_NOW);
  if (plugin) say("plugin: gives %d", ((int (*)(void))symbol(plugin, "work"))());
  else say("plugin: refused for %s", strstr(dlerror(), "from_program") ? "the function" : "FAILED");
  say("dlsym: %d", dlsym(RTLD_DEFAULT, "from_program") == from_program);
  say("dladdr: %d", dladdr(from_program, &place) && place.dli_sname && !strcmp(place.dli_sname, "from_program"));
  return 0;
}
END
$CC -shared -fPIC plugin.c -o plugin.so
$CC -c main.c
part default build_and_run "$CC" main.o -ldl
part rdynamic build_and_run "$CC" main.o -ldl -rdynamic -Wl,--gc-sections
part one-symbol build_and_run "$CC" main.o -ldl -Wl,--export-dynamic-symbol=from_program
part cxx-driver build_and_run "$CXX" main.o -ldl
