#pragma once

#include <exception>
#include <string>
#include <utility>

namespace rootsmith {

// The work failed: exit status 1. The message names the file and the cause.
class Error : public std::exception {
 public:
  explicit Error(std::string message, std::string remedy = {})
      : message_(std::move(message)), remedy_(std::move(remedy)) {}

  const char* what() const noexcept override { return message_.c_str(); }
  const std::string& remedy() const { return remedy_; }
  void add_context(const std::string& context) { message_ = context + ": " + message_; }

 private:
  std::string message_;
  std::string remedy_;
};

// The call or the spec is wrong: exit status 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

// Throws an Error for errno.
[[noreturn]] void throw_system_error(const std::string& what);

// The message, then the remedy on a line of its own.
std::string describe(const std::exception& error);

template <typename Work>
auto with_context(const std::string& context, Work&& work) {
  try {
    return work();
  } catch (Error& error) {
    error.add_context(context);
    throw;
  }
}

}  // namespace rootsmith
