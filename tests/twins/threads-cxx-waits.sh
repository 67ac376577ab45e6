# shellcheck shell=bash
# The timed waits of C++ last as long as they should, also in a static program, where weak symbols can be null.
cat >main.cc <<'END'
#include "twin.h"
#include <future>
#include <shared_mutex>
using namespace std::chrono;
template <class Wait> static bool times_out(Wait wait) {
  auto start = steady_clock::now();
  return wait(milliseconds(20)) && steady_clock::now() - start >= milliseconds(15);
}
int main() {
  alarm(20);
  std::mutex mutex;
  std::condition_variable never;
  std::unique_lock<std::mutex> lock(mutex);
  holds("condition", times_out([&](auto time) { return !never.wait_for(lock, time, [] { return false; }); }));
  std::promise<int> promise;
  auto future = promise.get_future();
  holds("future", times_out([&](auto time) { return future.wait_for(time) == std::future_status::timeout; }));
  std::timed_mutex timed;
  std::shared_timed_mutex shared;
  timed.lock(), shared.lock();
  std::thread([&] {
    holds("timed mutex", times_out([&](auto time) { return !timed.try_lock_for(time); }));
    holds("shared mutex", times_out([&](auto time) { return !shared.try_lock_shared_for(time); }));
  }).join();
  timed.unlock(), shared.unlock();
  std::thread([&] { promise.set_value_at_thread_exit(3); }).detach();
  say("value from a detached thread: %d", future.get());
  _exit(0);
}
END
$CXX -std=c++17 -pthread -c main.cc
part dynamic build_and_run "$CXX" -pthread main.o
part static build_and_run "$CXX" -pthread -static main.o
