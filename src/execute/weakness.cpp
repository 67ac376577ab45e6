#include "execute/weakness.hpp"

#include "sandbox/emulation.hpp"
#include "sandbox/fixed_machine.hpp"

namespace rootsmith::execute {

bool lacks_launcher(const action::Command& command) {
  return command.emulation && !command.emulation->launcher.empty() && !sandbox::has_private_binfmt();
}

Strings weaknesses_here(const action::Command& command) {
  Strings found;
  if (!sandbox::Supervisor::is_available())
    found.emplace_back("seccomp cannot hide this machine's kernel, processors and order of files");
  for (const auto& option : sandbox::low_limits())
    found.push_back("'ulimit -H " + option + "' is below what steps usually get");
  if (command.emulation && !command.emulation->input.empty() && !sandbox::has_private_binfmt())
    found.emplace_back("the host's QEMU runs in place of the one that the lock pins");
  if (lacks_launcher(command)) found.emplace_back(launcher_weakness);
  return found;
}

Digest inexact_key(const Step& step, const Digest& key, const Strings& weaknesses) {
  return action::key_of({{"inexact", key.hex()}, {"weaknesses", weaknesses}, {"test", step.is_test}});
}

std::optional<Digest> inexact_key_here(const Step& step, const Digest& key) {
  if (step.command() == nullptr || !find_program(sandbox::bubblewrap()[0])) return std::nullopt;
  const auto weaknesses = weaknesses_here(*step.command());
  return weaknesses.empty() ? std::nullopt : std::optional(inexact_key(step, key, weaknesses));
}

}  // namespace rootsmith::execute
