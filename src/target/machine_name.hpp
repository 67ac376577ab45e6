#pragma once

#include <optional>

#include "target/table.hpp"

namespace rootsmith::target {

// From a name of ours or of another tool, in any case: "ARM64", "linux/arm/v6",
// "riscv64gc-unknown-linux-gnu". The CPU is the one that the name means, or else the baseline.
std::optional<Target> find_machine(const std::string& name, const Table& targets);

// Why no toolchain can be had for such a name. Empty if nothing is known of it.
std::string why_refused(const std::string& name);

}  // namespace rootsmith::target
