#include "cli/commands.hpp"

namespace rootsmith::cli {

// Each is defined in the file of its command.
void define_lock(Command&);

const std::vector<CommandInfo>& commands() {
  static const std::vector<CommandInfo> all{
      {"lock", "Pin every input of a spec by its SHA-256", "rootsmith lock my.yaml --update zlib1g-dev", define_lock},
  };
  return all;
}

}  // namespace rootsmith::cli
