# shellcheck shell=bash
# A plugin starts threads in a program that was linked with no thought of them.
cat >plugin.cc <<'END'
#include "twin.h"
#include <mutex>
#include <thread>
EXPORT void work() {
  std::mutex mutex;
  std::once_flag flag;
  int calls = 0;
  bool got_it = true;
  mutex.lock();
  std::thread([&] { got_it = mutex.try_lock(), std::call_once(flag, [&] { calls++; }); }).join();
  mutex.unlock();
  std::call_once(flag, [&] { calls++; });
  holds("the mutex excludes", !got_it);
  say("calls: %d", calls);
}
END
cat >main.c <<'END'
#include "twin.h"
int main(void) {
#ifdef __cplusplus
  holds("own exception", throws(int, throw 1));
#endif
  ((void (*)(void))symbol(load("./plugin.so", RTLD_LOCAL), "work"))();
  return 0;
}
END
cp main.c main.cc
printf 'extern "C" void work();\nint main() { work(); }\n' >linked.cc
$CXX -pthread -shared -fPIC plugin.cc -o plugin.so
part c build_and_run "$CC" main.c -ldl
part cxx build_and_run "$CXX" main.cc -ldl
part linked build_and_run "$CXX" linked.cc ./plugin.so
