#include "cli/commands.hpp"

namespace rootsmith::cli {

// Each is defined in the file of its command.
void define_list(Command&);
void define_init(Command&);
void define_check(Command&);
void define_show(Command&);
void define_lock(Command&);

const std::vector<CommandInfo>& commands() {
  static const std::vector<CommandInfo> all{
      {"list", "List the shipped specs", "rootsmith list", define_list},
      {"init", "Write a starter spec", "rootsmith init my-toolchain", define_init},
      {"check", "Validate specs, with no network", "rootsmith check my-toolchain.yaml", define_check},
      {"show", "Print a spec with all that it extends merged in", "rootsmith show centos7-aarch64 --json",
       define_show},
      {"lock", "Pin every input of a spec by its SHA-256", "rootsmith lock my.yaml --update zlib1g-dev",
       define_lock},
  };
  return all;
}

}  // namespace rootsmith::cli
