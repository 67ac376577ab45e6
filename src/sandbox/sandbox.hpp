#pragma once

#include <optional>
#include <vector>

#include "base/process.hpp"

namespace rootsmith::sandbox {

inline constexpr auto host_name = "rootsmith";

struct Mount {
  fs::path source;
  std::string target;
  bool writable = false;
};

// Programs of another architecture, and those that they start, run through this static QEMU.
struct Emulation {
  // As in qemu-NAME.
  std::string name;
  std::uint16_t elf_machine = 0;
  bool big_endian = false;
  // QEMU's path on the host. Its folder must be writable, as the script for the CPU model goes there.
  fs::path qemu;
  // QEMU's model. Empty leaves the choice to QEMU.
  std::string cpu;
  // The path, in the sandbox, of a program that starts target programs. If `magic` and `mask` are set, it
  // gets only the files that match them.
  std::string launcher;
  std::string magic;
  std::string mask;
};

// A command that sees `root` and its mounts, and nothing else of the host.
struct Sandbox {
  // Must hold the mount points, with dev, proc and tmp.
  fs::path root;
  bool root_writable = false;
  std::vector<Mount> mounts;
  // Empty folders that go with the sandbox.
  Strings temporary{"/tmp"};
  Environment environment;
  std::string workdir = "/";
  Strings command;
  // Who the command believes it is. Outside, its files are always the caller's.
  bool as_root = false;
  // setcap asks for this power before it makes its call.
  bool sets_capabilities = false;
  // Whether bubblewrap sets the host name. If not, the sandbox has the real one. See can_name_host.
  bool names_host = false;
  bool network = false;
  // Shares the caller's terminal.
  bool interactive = false;
  std::optional<Emulation> emulation;
};

// The command that starts bubblewrap. It is the bundled one, unless that cannot start a sandbox and the
// system has another, as AppArmor may allow only the system's. A remote worker sets its own.
Strings& bubblewrap();

// Returns the bubblewrap process that runs the sandbox.
Process to_process(const Sandbox& sandbox, const Strings& program = bubblewrap());

// A command for trying out a sandbox. It is bubblewrap itself, as a remote worker may have no other program.
Strings command_that_does_nothing(const Strings& program = bubblewrap());
Completed try_sandbox(const Strings& program, bool names_host = false);

// Containers may allow all that a sandbox needs but sethostname, as with the seccomp profile of BuildBuddy.
bool can_name_host();

}  // namespace rootsmith::sandbox
