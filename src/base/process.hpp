#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/text.hpp"

namespace rootsmith {

using Environment = std::map<std::string, std::string>;

struct Process {
  Strings arguments;
  // Laid over this process's environment.
  Environment environment;
  fs::path folder;
  // Maps each descriptor of the child to the one of ours that it copies. All others above 2 are closed.
  std::map<int, int> descriptors;
  std::optional<int> umask;
  // Runs in the forked child, so it may only make system calls. If it returns false, the child exits with
  // 126.
  std::function<bool()> before_exec;
};

// A running process. It is killed when this object goes, or when the thread that started it ends.
class Child {
 public:
  explicit Child(const Process& process);
  Child(const Child&) = delete;
  ~Child();

  // The exit status, or 128 plus the signal. Calls `tick` several times a second.
  int wait(const std::function<void()>& tick = {});
  // Sends SIGTERM, and waits up to `grace` for the process to end.
  void stop(std::chrono::milliseconds grace) const;
  int pid() const { return pid_; }

 private:
  int pid_ = -1;
};

struct Completed {
  int status = 0;
  std::string out;
  std::string err;
};

// Runs to the end with `input` as standard input. Throws only if the program cannot start.
Completed run_process(Process process, std::string_view input = {});

std::optional<fs::path> find_program(const std::string& name);
// Returns the path of the portable release's own copy of a program, or just the name if there is none.
std::string bundled_program(const std::string& name);

}  // namespace rootsmith
