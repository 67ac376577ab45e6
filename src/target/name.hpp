#pragma once

#include <optional>

#include "target/system.hpp"

namespace rootsmith::target {

// All that a name can say: "aarch64-linux-gnu.2.17", "linux/amd64/v2", "centos:7", "manylinux2014_x86_64".
struct Name {
  // Parses a name for an architecture of `targets`, or for one of `systems` (by default the shipped ones).
  // Returns nothing for text that does not look like a name. Throws UsageError for an unknown name.
  static std::optional<Name> read(const std::string& text, const Table& targets,
                                  const Systems* systems = nullptr);
  // Like read, but also throws for text that is not a name.
  static Name require(const std::string& text, const Table& targets, const Systems* systems = nullptr);
  // Like require, but the name must include a system.
  static Name of_system(const std::string& text, const Table& targets, const Systems& systems);

  // If only a system was named, adds this machine's architecture, as Docker does. Throws UsageError.
  Name with_machine(const Table& targets) const;
  // A copy of the system that has only the named port, or all ports if none is named.
  System named_ports() const;
  // How this name's system is written in `target.systems`.
  std::string system_entry() const;

  // In lower case, and as SYSTEM/MACHINE if it has both. Parsing it again gives the same name.
  std::string text;
  // Null if it names none.
  const System* system = nullptr;
  // The architecture is null if only a system is named. The CPU, FPU and glibc are empty unless named.
  Target target;
};

// Whether the port also runs on CPUs that the architecture leaves out, as ARMv6 does for ARMv7.
bool is_for_older_cpus(const Architecture& port, const Architecture& architecture);

// Throws UsageError, with a list of the system's ports, if it has none for the architecture.
const Platform& require_port(const System& system, const Architecture& architecture);

}  // namespace rootsmith::target
