#include "sandbox/sandbox.hpp"

#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>

#include "sandbox/emulation.hpp"

namespace rootsmith::sandbox {
namespace {

// If bubblewrap is killed while it sets the sandbox up, --die-with-parent is not yet in force, and the
// command would run on. So this forks a guard, which waits for bubblewrap to end and then kills its group.
bool start_guarded_session() {
  const pid_t leader = ::setsid();
  const pid_t guard = leader < 0 ? -1 : ::fork();
  if (guard != 0) return guard > 0;
  ::syscall(__NR_close_range, 0, ~0U, 0);
  sigset_t signals;
  ::sigfillset(&signals);
  ::sigprocmask(SIG_BLOCK, &signals, nullptr);
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  while (::getppid() == leader) ::sigwaitinfo(&signals, nullptr);
  ::kill(0, SIGKILL);
  ::_exit(1);
}

}  // namespace

Strings& bubblewrap() {
  static auto chosen = [] {
    const auto own = bundled_program("bwrap");
    const auto system = find_program("bwrap");
    return Strings{system && (own == "bwrap" || try_sandbox({own}).status != 0) ? system->string() : own};
  }();
  return chosen;
}

Strings command_that_does_nothing(const Strings& program) {
  auto words = program;
  words.emplace_back("--version");
  return words;
}

Completed try_sandbox(const Strings& program, bool names_host) {
  return run_process(to_process(
      {.root = "/", .temporary = {}, .command = command_that_does_nothing(program), .names_host = names_host},
      program));
}

bool can_name_host() {
  // Look at the message and not the status, so that an unrelated failure cannot change what steps see.
  static const bool can = try_sandbox(bubblewrap(), true).err.find("hostname") == std::string::npos;
  return can;
}

Process to_process(const Sandbox& sandbox, const Strings& program) {
  const std::string id = sandbox.as_root ? "0" : "1000";
  // --unshare-all would go on without a user namespace.
  auto words = program;
  append(words, {"--unshare-user", "--unshare-ipc", "--unshare-pid", "--unshare-uts"});
  append(words, {"--uid", id, "--gid", id, "--die-with-parent", "--clearenv"});
  if (sandbox.names_host) append(words, {"--hostname", host_name});
  // Otherwise root's sandbox would have powers that an ordinary user's lacks.
  append(words, {"--cap-drop", "ALL"});
  if (sandbox.as_root && sandbox.root_writable) append(words, {"--cap-add", "CAP_DAC_OVERRIDE"});
  if (sandbox.sets_capabilities) append(words, {"--cap-add", "CAP_SETFCAP"});
  if (!sandbox.network) words.emplace_back("--unshare-net");
  append(words, {sandbox.root_writable ? "--bind" : "--ro-bind", sandbox.root, "/"});
  append(words, {"--dev", "/dev", "--proc", "/proc"});
  for (const auto& folder : sandbox.temporary) append(words, {"--perms", "1777", "--tmpfs", folder});
  for (const auto& mount : sandbox.mounts) {
    append(words, {mount.writable ? "--bind" : "--ro-bind", mount.source, mount.target});
  }
  if (sandbox.emulation) append(words, emulation_options(*sandbox.emulation));
  for (const auto& [name, value] : sandbox.environment) append(words, {"--setenv", name, value});
  append(words, {"--chdir", sandbox.workdir, "--"});
  append(words, sandbox.command);

  const auto emulate = sandbox.emulation ? prepare_emulation(*sandbox.emulation) : nullptr;
  const auto before_exec = [emulate, interactive = sandbox.interactive] {
    if (!interactive && !start_guarded_session()) return false;
    // Undoes `setarch linux32`, which would change what uname says.
    ::personality(PER_LINUX);
    return !emulate || emulate();
  };
  return {.arguments = words, .umask = 022, .before_exec = before_exec};
}

}  // namespace rootsmith::sandbox
