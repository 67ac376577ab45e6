#include "base/parallel.hpp"

#include <sched.h>

#include <atomic>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "base/interrupt.hpp"

namespace rootsmith {

unsigned processor_count() {
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  return static_cast<unsigned>(CPU_COUNT(&allowed));
}

void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::map<std::size_t, std::exception_ptr> failures;
  const auto worker = [&] {
    for (auto index = next++; index < count; index = next++) {
      try {
        check_interrupt();
        work(index);
      } catch (...) {
        next = count;
        const std::lock_guard lock(mutex);
        failures[index] = std::current_exception();
      }
    }
  };
  {
    std::vector<std::jthread> pool;
    for (std::size_t i = 1; i < threads && i < count; ++i) pool.emplace_back(worker);
    worker();
  }
  if (!failures.empty()) std::rethrow_exception(failures.begin()->second);
}

}  // namespace rootsmith
