#include "pipeline.hpp"

// Hosts that cannot give a step its whole sandbox.
namespace rootsmith::test {
namespace {

using Catch::Contains;

// Scripts that run their arguments on such a host.
const std::string without_binfmt = R"(#!/bin/sh
exec unshare -Urm sh -ec 'mkdir -p proc; mount --rbind /proc proc; mount -t tmpfs none /proc/sys/fs; "$@"' sh "$@"
)";
const std::string under_a_supervisor = R"(#!/usr/bin/env python3
import ctypes, subprocess, sys
seccomp = ctypes.CDLL("libseccomp.so.2")
allow, notify = 0x7fff0000, 0x7fc00000
seccomp.seccomp_init.restype = ctypes.c_void_p
rules = ctypes.c_void_p(seccomp.seccomp_init(allow))
assert seccomp.seccomp_rule_add(rules, notify, seccomp.seccomp_syscall_resolve_name(b"acct"), 0) == 0
assert seccomp.seccomp_load(rules) == 0
sys.exit(subprocess.run(sys.argv[1:]).returncode)
)";

struct OnOldKernel : Workspace {
  OnOldKernel() {
    write("host", without_binfmt);
    // The folder's path makes the source unique, so that the store cannot have these steps from an earlier
    // run.
    write("source/app.c", "// " + folder.path().string() + "\nint main(void) { return 0; }\n");
  }

  void describe_release(const std::string& more_to_build, const std::string& test) const {
    write_spec("it",
               "extends: rhel7/x86_64\nrelease: {source: source, collect: [app], command: '$CC app.c -o app" +
                   more_to_build + "', test: '" + test + "'}");
  }

  // What the build prints, and then its status.
  std::string build_by(const std::string& launcher) const {
    return sh(launcher + " rootsmith build it.yaml --only release 2>&1 && echo passed || echo failed");
  }
};

TEST_CASE_METHOD(OnOldKernel, "without binfmt_misc, a test passes only if its programs ran on the target") {
  describe_release("", "./app || true");
  CHECK_THAT(build_by("sh host"), Contains("it proves nothing") &&
                                      Contains("/app on the target's libc and CPU") &&
                                      Catch::EndsWith("failed\n"));
  describe_release("", "$host_alias-run ./app");
  CHECK_THAT(build_by("sh host"), !Contains("warning") && Catch::EndsWith("passed\n"));
  // Every target program went through the runner, so a host with a full sandbox can reuse these results.
  CHECK_THAT(build_by("env"), !Contains("start ") && Catch::EndsWith("passed\n"));
}

TEST_CASE_METHOD(OnOldKernel, "a build whose programs ran on the host is not taken for an exact one") {
  describe_release("; ./app", "true");
  CHECK_THAT(build_by("sh host"), Contains("are not shared") && Catch::EndsWith("passed\n"));
  CHECK_THAT(build_by("sh host"), Contains("are not shared") && !Contains("start  "));
  CHECK_THAT(build_by("env"), Contains("start  it: release build") && !Contains("are not shared"));
}

TEST_CASE_METHOD(Pipeline, "a result that saw a low limit reaches neither other hosts nor the shared cache") {
  const DockerRegistry registry;
  publish({{.name = "a", .files = {{"usr/a", "a"}}}});
  write_spec("it", busybox_rootfs("a") + "  commands: [ulimit -n >/seen]\n");
  succeed({"lock", "it.yaml"});
  const auto seen = [&](const std::string& before, const std::string& options) {
    return sh(before + "rootsmith build it.yaml --only rootfs " + options +
              " >&2; tar xOf out/it-rootfs.tar.zst seen");
  };
  const auto cache = registry.url("team/cache");
  CHECK(seen("ulimit -n 900; ", "--cache-to " + cache) == "900\n");
  CHECK(seen("", "--cache other --cache-from " + cache) == "1024\n");
  CHECK(seen("", "") == "1024\n");
}

TEST_CASE_METHOD(Pipeline, "under another seccomp supervisor, a command that may set owners is refused") {
  publish({{.name = "a", .files = {{"usr/a", "a"}}}});
  write_spec("it", busybox_rootfs("a") + "  commands: [chown 7 /usr/a]\n");
  write_file(folder / "host", under_a_supervisor);
  CHECK_THAT(sh("! python3 host rootsmith build it.yaml --only rootfs 2>&1"),
             Contains("files cannot be given owners here"));
}

}  // namespace
}  // namespace rootsmith::test
