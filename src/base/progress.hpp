#pragma once

#include <chrono>
#include <string>

// Progress goes to standard error: live on a terminal, as plain lines elsewhere.
namespace rootsmith::progress {

// Prints a permanent line, unlike a Task's status.
void note(const std::string& line);
void warn(const std::string& line);
void report_error(const std::string& message);

// "42s", "3m07s"
std::string human_duration(std::chrono::steady_clock::duration duration);

// Work under way. Without a terminal it prints a line a minute, so short tasks stay silent.
class Task {
 public:
  explicit Task(std::string name);
  Task(const Task&) = delete;
  ~Task();

  void update(const std::string& status);
  std::chrono::steady_clock::duration age() const { return std::chrono::steady_clock::now() - started_; }
  std::string elapsed() const { return human_duration(age()); }

 private:
  friend class Display;
  std::string name_;
  std::string status_;
  std::chrono::steady_clock::time_point started_;
  std::chrono::steady_clock::time_point reported_;
};

}  // namespace rootsmith::progress
