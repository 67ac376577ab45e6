#pragma once

#include <optional>

#include "spec/yaml_names.hpp"
#include "target/target.hpp"

namespace rootsmith::spec {

// "aarch64-linux-gnu.2.17", "x86_64-linux-musl" or "rhel8/aarch64", perhaps with a compiler after a colon.
struct TargetName {
  // Nothing for text of another form. Throws UsageError for a target that is not known.
  static std::optional<TargetName> parse(const std::string& text);

  // As typed, without the compiler, and with '-' for '/'.
  std::string name;
  target::Target target;
  // Empty for whichever is ready soonest.
  std::string compiler;
  // Empty where it names none.
  std::string system;
};

// The spec that a name stands for, with the sysroot and the compiler that suit it. Its description says
// which. Throws UsageError, with the nearest choice that works.
Value spec_of(const TargetName& name);

// Those that a name can ask for, the default first.
Strings compilers_for(const target::Target& target);
// Those with a real sysroot, oldest first.
Strings real_glibc_versions(const target::Architecture& port);

// What spec_of takes for the compiler, as "FAMILY-VERSION".
std::string chosen_compiler(const TargetName& name);
// The same from a lock. Empty if there is none, or it has no compiler.
std::string locked_compiler(const fs::path& lock_file);

}  // namespace rootsmith::spec
