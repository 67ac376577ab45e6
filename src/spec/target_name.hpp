#pragma once

#include <optional>

#include "spec/yaml_names.hpp"
#include "target/target.hpp"

namespace rootsmith::spec {

// A target::Name that a toolchain can be had for, perhaps with a compiler after a colon.
struct TargetName {
  // Nothing for text of another form. Throws UsageError for a target that is not known.
  static std::optional<TargetName> parse(const std::string& text);

  // `text`, with '-' for '/'.
  std::string name;
  target::Target target;
  // Empty for whichever is ready soonest.
  std::string compiler;
  // Empty where it names none.
  std::string system;
  // Without the compiler. It stands for the same target on every machine.
  std::string text;
};

// The text before ":COMPILER", and that compiler or nothing.
std::pair<std::string, std::string> split_compiler(const std::string& text);

// The spec that a name stands for, with the sysroot and the compiler that suit it. Its description says
// which. Throws UsageError, with the nearest choice that works.
Value spec_of(const TargetName& name);

// Returns the compilers that a name can ask for, the default first.
Strings compilers_for(const target::Target& target);
// Returns the versions of glibc that have a real sysroot, oldest first.
Strings real_glibc_versions(const target::Architecture& port);

// What spec_of takes for the compiler, as "FAMILY-VERSION".
std::string chosen_compiler(const TargetName& name);
// The compiler that a lock pins, in the same form. Empty if there is no lock, or it has no compiler.
std::string locked_compiler(const fs::path& lock_file);
// The compiler on offer that matches the lock's, or empty if the lock has none. Throws UsageError if no offer
// matches.
std::string compiler_of_lock(const TargetName& name, const fs::path& lock_file);

}  // namespace rootsmith::spec
