#include "execute/local_executor.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include "action/key.hpp"
#include "execute/stage.hpp"
#include "execute/weakness.hpp"
#include "sandbox/fixed_machine.hpp"
#include "sandbox/probe.hpp"
#include "target/target.hpp"

namespace rootsmith::execute {
namespace {

// These numbers are above the descriptors that configure scripts redirect.
constexpr int jobs_read_descriptor = 20;
constexpr int jobs_write_descriptor = 21;

Strings shell_for(const sandbox::Sandbox& sandbox) {
  // A recipe's script leaves this behind; see script_runner.
  for (const auto& mount : sandbox.mounts) {
    if (mount.target == "/tmp" && fs::exists(mount.source / "failed-environment"))
      return {"/bin/bash", "-c", R"(source /tmp/failed-environment; unset MAKEFLAGS; exec /bin/bash "$@")",
              "bash"};
  }
  return {"/bin/sh", "-c", R"sh(exec "$(command -v bash || echo /bin/sh)" "$@")sh", "sh"};
}

// Returns the script that opens the shell.
fs::path keep_for_inspection(sandbox::Sandbox sandbox, const fs::path& work, const fs::path& kept) {
  remove_tree(kept);
  fs::create_directories(kept.parent_path());
  fs::rename(work, kept);
  const auto move = [&](fs::path& path) { path = kept / path.lexically_relative(work); };
  move(sandbox.root);
  for (auto& mount : sandbox.mounts) move(mount.source);
  const auto failed_command = shell_join(sandbox.command);
  sandbox.command = shell_for(sandbox);
  sandbox.environment.erase("MAKEFLAGS");
  sandbox.interactive = true;
  sandbox.emulation.reset();
  write_file(kept / "shell", fmt::format("#!/bin/sh\necho {} >&2\nexec {} \"$@\"\n",
                                         shell_quote("The step ran: " + failed_command),
                                         shell_join(to_process(sandbox).arguments)));
  fs::permissions(kept / "shell", fs::perms(0755));
  return kept / "shell";
}

std::string remedy_for_launcher() {
  return "Start each target program as 'TRIPLE-run PROGRAM', or let rootsmith do that: " +
         sandbox::remedy_for_binfmt(sandbox::kernel_setting);
}

}  // namespace

void require_platform(const action::Command& command) {
  if (command.platform != target::own_triple)
    throw Error("it has to run on " + command.platform, "Build on such a machine.");
}

void LocalExecutor::require_working() {
  sandbox::require_working();
  store_.require_executable();
}

Strings LocalExecutor::weaknesses(const action::Command& command) { return weaknesses_here(command); }

tree::Tree LocalExecutor::run(Invocation invocation) {
  require_platform(invocation.command);
  const bool has_secrets = action::has_secrets(invocation.command);
  auto weak = weaknesses(invocation.command);
  const bool is_watched = lacks_launcher(invocation.command) && sandbox::Supervisor::is_available();
  if (invocation.is_test && lacks_launcher(invocation.command) && !is_watched) {
    throw Error("this machine can neither start the test's programs on the target, nor see where they run",
                sandbox::remedy_for_binfmt(sandbox::kernel_setting));
  }
  auto owned = std::make_unique<Stage>(action::with_secrets(std::move(invocation.command)),
                                       std::exchange(invocation.inputs, {}), invocation.contents, store_);
  auto& stage = *owned;
  auto& sandbox = stage.sandbox();
  sandbox.environment.insert({{"PATH", "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"},
                              {"HOME", "/tmp"},
                              {"LC_ALL", "C"},
                              {"TZ", "UTC"},
                              {"SOURCE_DATE_EPOCH", std::to_string(tree::fixed_time)}});
  sandbox.environment["MAKEFLAGS"] =
      fmt::format("-j --jobserver-auth={},{}", jobs_read_descriptor, jobs_write_descriptor);
  if (!sandbox.names_host) show_host_name(sandbox, stage.supervisor(), stage.folder() / "machine");
  if (stage.is_exact()) {
    sandbox.environment["ROOTSMITH_JOBS"] =
        std::to_string(invocation.jobs.count() + unsigned{invocation.vary});
    show_fixed_machine(sandbox, stage.supervisor(), stage.folder() / "machine", invocation.vary);
  }

  if (is_watched) stage.direct_starts().watch(sandbox.emulation.value(), stage.supervisor());

  auto process = stage.start();
  if (stage.is_exact()) sandbox::reset_inherited_state(process);
  const auto nothing = Descriptor::open("/dev/null", O_RDONLY);
  process.descriptors = {{0, nothing.get()},
                         {1, invocation.log},
                         {2, invocation.log},
                         {jobs_read_descriptor, invocation.jobs.read_end()},
                         {jobs_write_descriptor, invocation.jobs.write_end()}};
  const int status = Child(process).wait(invocation.tick);
  if (const auto program = stage.direct_starts().first_off_target(); invocation.is_test && !program.empty()) {
    throw CommandFailed(
        "it proves nothing, as this machine cannot start " + program + " on the target's libc and CPU",
        remedy_for_launcher());
  }
  if (is_watched && !stage.direct_starts().has_any()) std::erase(weak, launcher_weakness);
  if (status == 0) {
    if (!weak.empty()) invocation.report_weaknesses(weak);
    auto result = stage.result();
    // Removing a whole system can wait seconds for the disk, and the next step need not.
    if (const std::lock_guard lock(mutex_); sandbox.root_writable)
      removers_.emplace_back([finished = std::move(owned)]() mutable { finished.reset(); });
    return result;
  }
  const auto hint = std::ranges::count(weak, launcher_weakness) > 0 ? remedy_for_launcher() + "\n  " : "";
  if (has_secrets) throw CommandFailed(status, hint + "Its sandbox is not kept, as it had a secret.");
  const auto shell = keep_for_inspection(sandbox, stage.folder(),
                                         store_.root() / "failed" / invocation.key.hex().substr(0, 12));
  throw CommandFailed(status, hint + "A shell in its sandbox: " + shell_quote(shell.string()));
}

}  // namespace rootsmith::execute
