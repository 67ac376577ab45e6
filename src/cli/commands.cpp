#include "cli/commands.hpp"

namespace rootsmith::cli {

// Each is defined in the file of its command.

const std::vector<CommandInfo>& commands() {
  static const std::vector<CommandInfo> all{};
  return all;
}

}  // namespace rootsmith::cli
