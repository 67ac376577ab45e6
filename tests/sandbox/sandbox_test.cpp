#include "sandbox/sandbox.hpp"

#include <catch2/catch.hpp>

#include "sandbox/fixed_machine.hpp"
#include "sandbox/listings.hpp"
#include "sandbox/owners.hpp"
#include "sandbox/probe.hpp"

namespace rootsmith::sandbox {
namespace {

TEST_CASE("a sandbox has a fixed user, host name and umask, and no network or variable of the caller") {
  auto process =
      to_process({.root = "/",
                  .command = {"/bin/sh", "-c",
                              "id -u; uname -nm; umask; echo \"$LEAK\"; sed -n 's/:.*//p' /proc/net/dev"},
                  .names_host = true});
  process.environment["LEAK"] = "leaked";
  CHECK_THAT(run_process(process).out,
             Catch::StartsWith("1000\nrootsmith x86_64\n0022\n\n    lo\n") && !Catch::Contains("eth"));
}

struct Supervised {
  TempDir folder;
  Owners owners;
  Supervisor supervisor;

  std::string run(const std::string& script) {
    auto process = to_process({.root = "/",
                               .mounts = {{folder.path(), "/mnt", true}},
                               .workdir = "/mnt",
                               .command = {"/bin/bash", "-ec", script},
                               .as_root = true});
    supervisor.supervise(process);
    const auto result = run_process(process);
    return result.out + result.err;
  }
};

TEST_CASE("a sandbox that shows the host's kernel has its own host name without sethostname") {
  const TempDir folder;
  Supervisor supervisor;
  const std::string script = "uname -srvm; linux32 uname -m; uname -n; cat /proc/sys/kernel/hostname";
  Sandbox sandbox{.root = "/", .command = {"/bin/sh", "-c", script}, .names_host = true};
  const auto usual = run_process(to_process(sandbox)).out;
  sandbox.names_host = false;
  show_host_name(sandbox, supervisor, folder.path());
  auto process = to_process(sandbox);
  supervisor.supervise(process);
  CHECK_THAT(run_process(process).out, Catch::Equals(usual) && Catch::EndsWith("\nrootsmith\nrootsmith\n"));
}

TEST_CASE_METHOD(Supervised, "chown works with one user, and stat sees it through a rename") {
  owners.attach(supervisor);
  CHECK(run("touch a c; chown 7:8 a; chgrp 9 a; mv a b; ln b d; rm d; stat -c %u:%g b c") == "7:9\n0:0\n");
  struct stat status {};
  ::stat((folder / "b").c_str(), &status);
  CHECK(owners.get(status).gid == 9);
}

TEST_CASE_METHOD(Supervised, "a new file does not get the owner of a deleted one") {
  owners.attach(supervisor);
  CHECK(run(R"(
    for n in {1..100}; do
      touch removed replaced; mkdir folder; chown 7 removed replaced folder
      rm removed; rmdir folder; touch other; mv other replaced
      touch "file$n"; mkdir "folder$n"
    done
    stat -c %u ./* | sort -u)") == "0\n");
}

TEST_CASE_METHOD(Supervised, "a large folder is listed by name, also while it is being emptied") {
  sort_listings(supervisor);
  CHECK(run(R"sh(
    mkdir many; cd many; seq 5000 | shuf --random-source=/bin/bash | xargs touch
    ls -U | cmp - <(seq 5000 | LC_ALL=C sort)
    perl -e 'opendir D, "."; readdir D for 1 .. 4; $at = telldir D; $name = readdir D; 1 while defined readdir D;
             seekdir D, $at; print $name, " ", scalar readdir D, "\n";
             rewinddir D; unlink while defined($_ = readdir D)'
    ls -A | wc -l)sh") == "100 100\n0\n");
}

TEST_CASE_METHOD(Supervised, "the older call for listing a folder is sorted too") {
  sort_listings(supervisor);
  CHECK(run(R"sh(touch c a; mkdir b
    perl -e 'open F, "."; $all = "\0" x 4096; $size = syscall 78, fileno F, $all, 4096;
      for ($at = 0; $at < $size; $at += $length) {
        ($length, $name) = unpack "x16 S Z*", substr $all, $at;
        print "$name:", ord substr($all, $at + $length - 1), " ";
      }')sh") == ".:4 ..:4 a:8 b:4 c:8 ");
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

TEST_CASE("each reason that binfmt_misc cannot be mounted has its own remedy") {
  const auto [kernel, apparmor, remedy] = GENERATE(
      table<std::string, std::string, std::string>({{"6.1.0-18-amd64", "", "Linux 6.7"},
                                                    {"6.8.0-31-generic", "1", "Give rootsmith a profile"},
                                                    {"6.12.9", "0", "modprobe"}}));
  std::map<std::string, std::string> settings{{"sys/kernel/osrelease", kernel},
                                              {"sys/kernel/apparmor_restrict_unprivileged_userns", apparmor}};
  CHECK_THAT(remedy_for_binfmt([&](const std::string& name) { return settings[name]; }),
             Catch::Contains(remedy));
}

}  // namespace
}  // namespace rootsmith::sandbox
