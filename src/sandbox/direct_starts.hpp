#pragma once

#include <mutex>

#include "sandbox/sandbox.hpp"
#include "sandbox/supervisor.hpp"

namespace rootsmith::sandbox {

// Without a private binfmt_misc, the kernel cannot hand target programs to the toolchain's launcher. Such a
// program then fails to start, or runs on the host's libc and CPU. This notices when a command starts one.
class DirectStarts {
 public:
  // Has the supervisor report each start of a program. This object must outlive the supervisor.
  void watch(const Emulation& emulation, Supervisor& supervisor);

  bool has_any() const;
  // The path of the first program that ran off the target, or failed to start. One that the host's QEMU ran
  // on the target's libc and CPU does not count. Empty if there is none.
  std::string first_off_target() const;

 private:
  void note(const Call& call, const Descriptor& file, std::uint64_t environment);

  std::string magic_;
  std::string mask_;
  bool host_has_qemu_ = false;
  mutable std::mutex mutex_;
  bool has_any_ = false;
  std::string first_off_target_;
};

}  // namespace rootsmith::sandbox
