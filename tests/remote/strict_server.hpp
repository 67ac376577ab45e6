#pragma once

#include <atomic>
#include <memory>

#include "base/process.hpp"

namespace rootsmith::test {

// How Buildbarn, NativeLink and BuildBuddy are stricter than the servers that the tests can run.
struct Strictness {
  // Buildbarn's usual settings.
  std::size_t most_batch_bytes = 2 << 20;
  bool states_batch_limit = false;
  int default_timeout = 1800;
  int longest_timeout = 7200;

  // One blob in three is UNAVAILABLE the first time that it is in a batch, each way.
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
    // Of the last action that ran, or 0 for none.
    std::atomic<std::int64_t> timeout = 0;
  } seen;

 private:
  struct Services;
  std::unique_ptr<Services> services_;
};

// For Process::before_exec: makes that call fail, as a container's seccomp profile does.
bool refuse_sethostname();

}  // namespace rootsmith::test
