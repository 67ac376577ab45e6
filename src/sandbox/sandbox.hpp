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
  // In a folder that can be written.
  fs::path qemu;
  // QEMU's model. Empty leaves the choice to QEMU.
  std::string cpu;
  // The path of a program in the sandbox that starts them, or those of them that have this magic and mask.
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
  // Or else it has the host's name. See can_name_host.
  bool names_host = false;
  bool network = false;
  // Shares the caller's terminal.
  bool interactive = false;
  std::optional<Emulation> emulation;
};

// The words that start it: the bundled one, unless that cannot start a sandbox and the system has another,
// as AppArmor may allow only that. A remote worker sets its own.
Strings& bubblewrap();

// The bubblewrap call.
Process to_process(const Sandbox& sandbox, const Strings& program = bubblewrap());

// For trials. A remote worker may have no other program than bubblewrap.
Strings command_that_does_nothing(const Strings& program = bubblewrap());
Completed try_sandbox(const Strings& program, bool names_host = false);

// Containers may allow all that a sandbox needs but sethostname, as with the seccomp profile of BuildBuddy.
bool can_name_host();

}  // namespace rootsmith::sandbox
