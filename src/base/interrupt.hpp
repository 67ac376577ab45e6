#pragma once

#include <chrono>
#include <exception>

namespace rootsmith {

// Unwinds all work after Ctrl-C. Not an Error, so that nothing retries or reports it.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

// Turns SIGINT, SIGTERM and SIGHUP into Interrupted at the next check.
void catch_interrupts();
bool interrupted();
void check_interrupt();
// Sleeps, unless interrupted.
void pause_for(std::chrono::milliseconds duration);

}  // namespace rootsmith
