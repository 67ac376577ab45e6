#pragma once

#include "net/http.hpp"
#include "net/mirrors.hpp"

namespace rootsmith::net {

// Makes the error for a transient status, with the wait that the server asks for.
TransferError busy_error(const Response& response, const std::string& message);

// The pauses between the attempts at one request.
class Retries {
 public:
  explicit Retries(const Settings& settings) : settings_(settings) {}

  // Call this when the last attempt brought bytes that are kept, so that it does not count as fruitless.
  void note_progress() { fruitless_ = 0; }
  // Pauses, and returns true, if there is to be another attempt.
  bool wait_after(const TransferError& error);

 private:
  const Settings& settings_;
  int attempts_ = 0;
  int fruitless_ = 0;
  std::chrono::milliseconds waited_{0};
};

}  // namespace rootsmith::net
