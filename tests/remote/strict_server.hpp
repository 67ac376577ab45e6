#pragma once

#include <atomic>
#include <memory>

#include "base/process.hpp"

namespace rootsmith::test {

// How Buildbarn, NativeLink and BuildBuddy are stricter than the servers that the tests can run.
struct Strictness {
  // The defaults are Buildbarn's usual settings.
  std::size_t most_batch_bytes = 2 << 20;
  bool states_batch_limit = false;
  int default_timeout = 1800;
  int longest_timeout = 7200;

  // If set, one blob in three fails with UNAVAILABLE on its first batch upload, and on its first batch
  // download.
  bool is_flaky = false;
  bool refuses_sethostname = false;
};

// A remote-execution service on loopback that keeps its files in memory, and has no action cache.
class StrictServer {
 public:
  explicit StrictServer(const Strictness& strictness);
  ~StrictServer();

  std::string address() const;

  struct Seen {
    std::atomic<std::size_t> largest_batch = 0;
    std::atomic<int> failed_uploads = 0;
    std::atomic<int> failed_downloads = 0;
    // This is the timeout of the last action that ran, or 0 if it had none.
    std::atomic<std::int64_t> timeout = 0;
  } seen;

 private:
  struct Services;
  std::unique_ptr<Services> services_;
};

// Makes sethostname fail, as a container's seccomp profile does. It is meant for Process::before_exec.
bool refuse_sethostname();

}  // namespace rootsmith::test
