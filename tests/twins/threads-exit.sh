# shellcheck shell=bash
# pthread_exit ends a std::thread, or the main thread, and the process goes on to a normal exit.
cat >main.cc <<'END'
#include "twin.h"
#include <pthread.h>
#include <thread>
struct Noisy { const char *name; ~Noisy() { say("%s: destroyed", name); } };
static Noisy global{"global"};
int main() {
  alarm(20);
  std::thread([] { Noisy local{"local of a thread"}; pthread_exit(nullptr); }).join();
  say("thread: joined");
  std::thread([main_thread = pthread_self()] { pthread_join(main_thread, nullptr), say("main thread: joined"); }).detach();
  Noisy local{"local of main"};
  pthread_exit(nullptr);
}
END
build_and_run "$CXX" -pthread main.cc
