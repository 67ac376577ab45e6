#pragma once

#include <mutex>

#include "base/files.hpp"

namespace rootsmith::execute {

// GNU make's job server: steps, and the makes inside them, share one budget.
class JobServer {
 public:
  explicit JobServer(unsigned jobs);

  // Holds one job until it is destroyed.
  class Slot {
   public:
    explicit Slot(JobServer& server);
    Slot(const Slot&) = delete;
    ~Slot();

   private:
    JobServer& server_;
  };

  unsigned count() const { return count_; }
  int read_end() const { return read_end_.get(); }
  int write_end() const { return write_end_.get(); }

 private:
  bool try_take();
  void give_back();

  unsigned count_;
  Descriptor read_end_;
  Descriptor write_end_;
  std::mutex mutex_;
  unsigned held_ = 0;
};

}  // namespace rootsmith::execute
