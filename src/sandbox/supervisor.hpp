#pragma once

#include <array>
#include <thread>

#include "base/process.hpp"

namespace rootsmith::sandbox {

// A system call that waits for its answer.
struct Call {
  // The id of the calling thread.
  int pid = 0;
  std::array<std::uint64_t, 6> arguments{};

  // These read the caller's memory, and return nothing if it cannot be read.
  std::string read_path(std::uint64_t address) const;
  std::string read(std::uint64_t address, std::size_t size) const;
  // Writes to the caller's memory. Returns `result`, or -EFAULT.
  std::int64_t write(std::uint64_t address, const void* bytes, std::size_t size,
                     std::int64_t result = 0) const;
};

struct Answer {
  // What the call returns, or minus an errno.
  std::int64_t result = 0;
  // Runs if a signal ended the wait before the answer arrived.
  std::function<void()> undo;
};

// Answers some of a process's system calls in the kernel's place, through seccomp. Unlike a preloaded
// library it needs nothing inside the sandbox, and covers static and emulated programs.
class Supervisor {
 public:
  // A handler that returns no answer lets the kernel carry the call out. All handlers run on one thread.
  using Handler = std::function<std::optional<Answer>(const Call&)>;

  // Calls go by name, and one that this architecture lacks is passed over.
  void handle(const std::string& call, Handler handler);
  // The call returns 0, and does nothing.
  void pretend(const std::string& call);

  // Applies to the process and all that it starts. Call it once, after the others.
  void supervise(Process& process);

  // False under another supervisor, as in LXD: a process can have only one.
  static bool is_available();

 private:
  std::string compile_filter() const;
  void serve(const std::stop_token& stop);

  std::map<int, Handler> handlers_;
  std::vector<int> pretended_;
  Descriptor our_end_;
  Descriptor child_end_;
  std::jthread server_;
};

}  // namespace rootsmith::sandbox
