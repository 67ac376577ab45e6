# shellcheck shell=bash
# Threads on both sides meet at one mutex, condition variable and once_flag.
cat >shared.h <<'END'
#include "twin.h"
#include <condition_variable>
#include <mutex>
struct Shared { std::mutex mutex; std::condition_variable changed; std::once_flag flag; int calls = 0; bool done = false; };
END
cat >other.cc <<'END'
#include "shared.h"
#include <thread>
EXPORT void once(Shared *shared) { std::call_once(shared->flag, [&] { shared->calls++; }); }
EXPORT std::thread *start(Shared *shared) {
  return new std::thread([=] {
    std::unique_lock<std::mutex> lock(shared->mutex);
    shared->done = true;
    std::notify_all_at_thread_exit(shared->changed, std::move(lock));
  });
}
END
cat >one.cc <<'END'
#include "shared.h"
#include <system_error>
#include <thread>
CHECKS {
  Shared shared;
  call("once", &shared);
  std::call_once(shared.flag, [&] { shared.calls++; });
  say("calls: %d", shared.calls);
  std::unique_lock<std::mutex> lock(shared.mutex);
  std::thread *thread = call<std::thread *>("start", &shared);
  holds("woken at the thread's exit", shared.changed.wait_for(lock, std::chrono::seconds(10), [&] { return shared.done; }));
  thread->join();
  holds("second join throws", throws(std::system_error, thread->join()));
}
END
across
