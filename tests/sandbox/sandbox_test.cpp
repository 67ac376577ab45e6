#include "sandbox/sandbox.hpp"

#include <sys/resource.h>

#include <catch2/catch.hpp>

#include "sandbox/owners.hpp"
#include "sandbox/probe.hpp"

namespace rootsmith::sandbox {
namespace {

TEST_CASE("a sandbox has a fixed user, host name and umask, and no network or variable of the caller") {
  auto process =
      to_process({.root = "/",
                  .command = {"/bin/sh", "-c",
                              "id -u; uname -nm; umask; echo \"$LEAK\"; sed -n 's/:.*//p' /proc/net/dev"}});
  process.environment["LEAK"] = "leaked";
  CHECK_THAT(run_process(process).out,
             Catch::StartsWith("1000\nrootsmith x86_64\n0022\n\n    lo\n") && !Catch::Contains("eth"));
}

TEST_CASE("chown works with one user, and stat sees it through a rename") {
  const TempDir folder;
  Owners owners;
  auto process = to_process(
      {.root = "/",
       .mounts = {{folder.path(), "/mnt", true}},
       .workdir = "/mnt",
       .command = {"/bin/sh", "-ec", "touch a c; chown 7:8 a; chgrp 9 a; mv a b; stat -c %u:%g b c"},
       .as_root = true});
  owners.supervise(process);
  CHECK(run_process(process).out == "7:9\n0:0\n");
  CHECK(owners.get(folder / "b").gid == 9);
}

TEST_CASE("more files can have owners than a login may have open") {
  rlimit files{};
  ::getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = 1024;
  ::setrlimit(RLIMIT_NOFILE, &files);
  const TempDir folder;
  Owners owners;
  for (std::uint32_t id = 1; id <= 1100; ++id) {
    fs::create_directory(folder / std::to_string(id));
    owners.set(folder / std::to_string(id), {id, id});
  }
  CHECK(owners.get(folder / "1100").uid == 1100);
}

TEST_CASE("each reason that a sandbox cannot start has its own remedy") {
  const auto [message, setting, value,
              remedy] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"bwrap: Can't mount proc on /newroot/proc", "", "", "systempaths=unconfined"},
      {"bwrap: setting up uid map", "sys/kernel/apparmor_restrict_unprivileged_userns", "1",
       "AppArmor profile"},
      {"bwrap: No permissions", "sys/kernel/unprivileged_userns_clone", "0", "unprivileged_userns_clone=1"},
      {"bwrap: Creating new namespace failed", "sys/user/max_user_namespaces", "0", "max_user_namespaces="},
      {"bwrap: No permissions", "self/status", "Seccomp:\t2", "seccomp=unconfined"},
  }));
  std::map<std::string, std::string> settings{{setting, value}};
  CHECK_THAT(explain_failure(message, [&](const std::string& name) { return settings[name]; }).remedy(),
             Catch::Contains(remedy));
}

}  // namespace
}  // namespace rootsmith::sandbox
