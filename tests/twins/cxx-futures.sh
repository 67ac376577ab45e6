# shellcheck shell=bash
# A promise on one side fulfils, fails or breaks a future on the other.
cat >other.cc <<'END'
#include "twin.h"
#include <future>
EXPORT void fulfil(std::promise<int> *promise) { promise->set_value(42); }
EXPORT void fail(std::promise<int> *promise) { promise->set_exception(std::make_exception_ptr(std::range_error("late"))); }
EXPORT void abandon(std::promise<int> *promise) { std::promise<int> taken = std::move(*promise); }
EXPORT void start(std::future<int> *future) { *future = std::async(std::launch::async, [] { return 6; }); }
END
cat >one.cc <<'END'
#include "twin.h"
#include <future>
static int after(const char *name) {
  std::promise<int> promise;
  std::future<int> future = promise.get_future();
  call(name, &promise);
  return future.get();
}
CHECKS {
  say("value: %d", after("fulfil"));
  holds("exception", throws(std::range_error, after("fail")));
  try { after("abandon"); } catch (const std::future_error &error) { holds("broken", error.code() == std::future_errc::broken_promise); }
  std::future<int> future;
  call("start", &future);
  say("async: %d", future.get());
}
END
across
