#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/error.hpp"

namespace rootsmith::sandbox {

// Why this machine cannot start a sandbox, with the remedy; nothing if it can.
std::optional<Error> find_problem();

// Throws the error of find_problem, if there is one. There is no way to build without a sandbox.
void require_working();

// Tells the causes apart by bubblewrap's message and the kernel's settings, which `setting` reads
// by their path under /proc.
Error explain_failure(const std::string& message,
                      const std::function<std::string(const std::string&)>& setting);

// For a machine where rootsmith cannot mount a binfmt_misc of its own.
std::string remedy_for_binfmt(const std::function<std::string(const std::string&)>& setting);

// Reads a file below /proc. Empty if the kernel lacks it.
std::string kernel_setting(const std::string& name);

}  // namespace rootsmith::sandbox
