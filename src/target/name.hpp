#pragma once

#include <optional>

#include "target/system.hpp"

namespace rootsmith::target {

// All that a name can say: "aarch64-linux-gnu.2.17", "linux/amd64/v2", "centos:7", "manylinux2014_x86_64".
struct Name {
  // For an architecture or a system of the table, and of `systems` or else the shipped ones. Nothing for text
  // that looks like no name. Throws UsageError for a name that is not known.
  static std::optional<Name> read(const std::string& text, const Table& targets,
                                  const Systems* systems = nullptr);
  // The same where nothing but a name will do.
  static Name require(const std::string& text, const Table& targets, const Systems* systems = nullptr);
  // The same for one that has a system.
  static Name of_system(const std::string& text, const Table& targets, const Systems& systems);

  // Gives a system that came alone this machine's architecture, as Docker does. Throws UsageError.
  Name with_machine(const Table& targets) const;
  // The system, with no other port than the one that is named.
  System named_ports() const;
  // What stands for its system in `target.systems`.
  std::string system_entry() const;

  // In lower case, and as SYSTEM/MACHINE if it has both. It reads as the same name.
  std::string text;
  // Null if it names none.
  const System* system = nullptr;
  // With no architecture for a system alone. The CPU, the FPU and the glibc are empty unless the name has
  // them.
  Target target;
};

// Whether the port also runs on CPUs that the architecture leaves out, as ARMv6 does for ARMv7.
bool is_for_older_cpus(const Architecture& port, const Architecture& architecture);

// Throws UsageError, with the ports that it has.
const Platform& require_port(const System& system, const Architecture& architecture);

}  // namespace rootsmith::target
