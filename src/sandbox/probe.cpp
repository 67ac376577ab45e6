#include "sandbox/probe.hpp"

#include "sandbox/sandbox.hpp"

namespace rootsmith::sandbox {

std::string kernel_setting(const std::string& name) {
  const auto path = fs::path("/proc") / name;
  return fs::exists(path) ? std::string(trim(read_file(path))) : "";
}

std::string remedy_for_binfmt(const std::function<std::string(const std::string&)>& setting) {
  if (compare_versions(setting("sys/kernel/osrelease"), "6.7") < 0) return "Use Linux 6.7 or later.";
  if (setting("sys/kernel/apparmor_restrict_unprivileged_userns") == "1") {
    return "AppArmor keeps rootsmith from making a user namespace, and bwrap's profile does not cover it. "
           "Give "
           "rootsmith a profile with 'userns,', or run: sudo sysctl "
           "kernel.apparmor_restrict_unprivileged_userns=0.";
  }
  return "On the host, run: sudo modprobe binfmt_misc.";
}

Error explain_failure(const std::string& message,
                      const std::function<std::string(const std::string&)>& setting) {
  const auto problem = [&](const std::string& cause, const std::string& remedy) {
    return Error("cannot start a sandbox: " + cause + " (" + message + ")", remedy);
  };
  if (message.find("mount proc") != std::string::npos || message.find("Mounting proc") != std::string::npos) {
    return problem("parts of /proc are masked, as in a container, so a fresh one cannot be mounted",
                   "Start the container with --security-opt systempaths=unconfined (Podman: unmask=ALL).");
  }
  if (setting("sys/kernel/apparmor_restrict_unprivileged_userns") == "1") {
    return problem("AppArmor restricts user namespaces, as on Ubuntu 24.04",
                   "Give bwrap an AppArmor profile with 'userns,', or run: "
                   "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0");
  }
  if (setting("sys/kernel/unprivileged_userns_clone") == "0") {
    return problem("user namespaces are off for ordinary users",
                   "Run: sudo sysctl kernel.unprivileged_userns_clone=1");
  }
  if (setting("sys/user/max_user_namespaces") == "0") {
    return problem("user namespaces are off", "Run: sudo sysctl user.max_user_namespaces=15000");
  }
  if (setting("self/status").find("Seccomp:\t2") != std::string::npos) {
    return problem("a seccomp filter, such as Docker's default, forbids user namespaces",
                   "Start the container with --security-opt seccomp=unconfined --security-opt "
                   "apparmor=unconfined --security-opt systempaths=unconfined.");
  }
  return problem("bubblewrap failed", "rootsmith needs user namespaces, and bubblewrap 0.8 or later.");
}

std::optional<Error> find_problem() {
  if (!find_program(bubblewrap()[0])) {
    return Error("cannot start a sandbox: bubblewrap is not installed",
                 "Run: sudo apt-get install bubblewrap");
  }
  const auto result = try_sandbox(bubblewrap());
  if (result.status == 0) return std::nullopt;
  return explain_failure(std::string(trim(result.err)), kernel_setting);
}

void require_working() {
  static const auto problem = find_problem();
  if (problem) throw Error(*problem);
}

}  // namespace rootsmith::sandbox
