#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include "base/process.hpp"

namespace rootsmith::sandbox {

struct Owner {
  std::uint32_t uid = 0;
  std::uint32_t gid = 0;
};

// A namespace with one user cannot chown. This answers a sandbox's chown calls, remembers them, and
// reports them back from stat. It works at the system-call level, so unlike fakeroot it needs
// nothing inside the sandbox, and covers static and emulated programs.
class Owners {
 public:
  Owners();
  ~Owners();

  // Makes one process, and all that it starts, see these owners.
  void supervise(Process& process);

  // By a path on the host, following no link. Files belong to root unless set.
  void set(const fs::path& path, Owner owner);
  Owner get(const fs::path& path) const;

 private:
  struct Record {
    Owner owner;
    // Keeps the inode's number from going to another file.
    Descriptor pin;
  };
  using Inode = std::pair<std::uint64_t, std::uint64_t>;
  class Call;

  void serve(const std::stop_token& stop);
  // The call's result, or nothing to let the kernel carry it out.
  std::optional<int> answer(const Call& call);
  std::optional<Owner> find(const Descriptor& file) const;
  void record(Descriptor file, Owner owner);

  mutable std::mutex mutex_;
  std::map<Inode, Record> records_;
  Descriptor our_end_;
  Descriptor child_end_;
  std::jthread server_;
};

}  // namespace rootsmith::sandbox
