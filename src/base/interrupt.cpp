#include "base/interrupt.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <thread>

namespace rootsmith {
namespace {
std::atomic<bool> signal_seen;
}

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // An ignored signal stays ignored, as nohup expects.
    if (std::signal(number, [](int) { signal_seen = true; }) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

bool interrupted() { return signal_seen; }

void check_interrupt() {
  if (signal_seen) throw Interrupted();
}

void pause_for(std::chrono::milliseconds duration) {
  constexpr std::chrono::milliseconds slice(50);
  for (; duration.count() > 0; duration -= slice) {
    check_interrupt();
    std::this_thread::sleep_for(std::min(duration, slice));
  }
}

}  // namespace rootsmith
