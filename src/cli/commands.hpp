#pragma once

#include <vector>

#include "cli/command.hpp"

namespace rootsmith::cli {

// In the order of --help.
const std::vector<CommandInfo>& commands();

}  // namespace rootsmith::cli
