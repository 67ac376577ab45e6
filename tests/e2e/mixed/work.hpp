// Uses much of a C++ runtime's state. It is C++11, for the oldest compilers. Returns what went wrong, or
// null.
#pragma once

#include <exception>
#include <future>
#include <iostream>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>
#include <system_error>
#include <thread>

static const char* work() {
  std::stringstream text;
  double half = 0;
  text << 0.5 << ' ' << 42;
  if (!(text >> half) || half != 0.5) return "streams";
  if (std::use_facet<std::numpunct<char>>(std::locale::classic()).truename() != "true") return "facets";
  if (std::toupper('a', std::locale()) != 'A') return "locale";
  try {
    try {
      std::stoi("no number");
    } catch (...) {
      throw;
    }
    return "throwing";
  } catch (const std::invalid_argument&) {
  }
  if (std::runtime_error("").what()[0] != 0) return "empty messages";
  try {
    std::exception_ptr carried;
    std::thread([&] {
      try {
        throw std::range_error("far");
      } catch (...) {
        carried = std::current_exception();
      }
    }).join();
    std::rethrow_exception(carried);
  } catch (const std::range_error&) {
  }
  if (std::error_code(ENOENT, std::generic_category()) != std::errc::no_such_file_or_directory)
    return "errors";
  for (int round = 0; round < 9; ++round) std::ostringstream() << round;
  std::promise<int> kept;
  kept.set_value(1);
  try {
    std::future<int> broken = std::promise<int>().get_future();
    broken.get();
  } catch (const std::future_error& error) {
    if (error.code() != std::future_errc::broken_promise) return "futures";
  }
  if (std::current_exception()) return "an exception that was left";
  return nullptr;
}
