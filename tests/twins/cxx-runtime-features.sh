# shellcheck shell=bash
# The parts of the C++ library that its configure step can quietly leave out.
cat >main.cc <<'END'
#include "twin.h"
#include <charconv>
#include <chrono>
#include <cxxabi.h>
#include <random>
#include <string>
#include <thread>
struct alignas(256) Wide { char byte; };
int main() {
  using namespace std::chrono;
  say("to_string: %s", std::to_string(-9000000000LL).c_str());
  say("stod: %g", std::stod("2.5e3"));
  holds("wide strings", std::to_wstring(12) == L"12" && std::stold(L"0.5") == 0.5L);
  char text[32] = "";
  std::to_chars(text, text + 31, 0.1);
  say("to_chars: %s", text);
  std::random_device device;
  holds("random_device", device() != device() || device() != device());
  holds("aligned new", (size_t) new Wide % 256 == 0 && (size_t) new Wide[3] % 256 == 0);
  holds("processors", std::thread::hardware_concurrency() > 0);

  auto start = steady_clock::now();
  std::this_thread::sleep_for(milliseconds(5));
  holds("sleep", steady_clock::now() - start >= milliseconds(5));
  timespec monotonic;
  clock_gettime(CLOCK_MONOTONIC, &monotonic);
  holds("steady clock is monotonic", llabs(duration_cast<seconds>(start.time_since_epoch()).count() - monotonic.tv_sec) < 1000);
  auto fraction = [] { return duration_cast<nanoseconds>(system_clock::now().time_since_epoch()).count() % 1000000000; };
  holds("system clock has fractions", fraction() || fraction());
  say("demangled: %s", abi::__cxa_demangle("_ZN2ns4workEPKci", 0, 0, 0));
}
END
build_and_run "$CXX" -std=c++17 -pthread main.cc -lrt
