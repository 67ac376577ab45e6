#include "base/digest.hpp"
#include "pipeline.hpp"
#include "workspace.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

struct Steps : Pipeline {
  // An image with busybox, these files and these commands.
  void write_it(const Strings& commands, const std::string& files = "", const std::string& more = "") const {
    write_spec("it",
               "rootfs:\n  configure: false\n  commands: " + Json(commands).dump() +
                   "\n  files: [{path: bin/busybox, from: /bin/busybox}, {path: bin/sh, link: busybox}" +
                   files + "]\n" + more);
  }

  // This prefix runs a command as an unprivileged user, whoever runs the tests.
  const std::string as_user = "unshare --map-user=1000 --map-group=1000 ";
  const std::string build_it = "rootsmith build it.yaml --only rootfs >&2\n";
  const std::string list =
      "tar --numeric-owner -tvf out/it-rootfs.tar.zst | awk '$6 !~ /^bin/ { print $1, $2, $6 }'\n";
};

TEST_CASE_METHOD(Steps, "a command that fails is a failure, whatever rootsmith inherits") {
  const std::string start = GENERATE("env --ignore-signal=CHLD", "env --block-signal", "env --ignore-signal",
                                     "<&- >&-", "ulimit -n 100;");
  write_it({"echo half >/half; exit 3"});
  CHECK(sh("for _ in 1 2; do (" + start +
           " rootsmith build it.yaml) 2>log || grep -o 'failed with status 3' log; done; ls out") ==
        "failed with status 3\nfailed with status 3\n");
}

TEST_CASE_METHOD(Steps, "a command gets its signals, whatever rootsmith ignores") {
  write_it({"busybox grep -E '^Sig(Blk|Ign)' /proc/self/status >/seen; busybox ls /proc/self/fd >>/seen"});
  CHECK(sh(build_it + "mv out plain; exec 9</dev/null; env --ignore-signal --block-signal=USR1 rootsmith "
                      "build it.yaml --cache other --only rootfs >&2\n"
                      "cmp {plain,out}/it-rootfs.tar.zst; tar xOf out/it-rootfs.tar.zst seen | head -1") ==
        "SigBlk:\t0000000000000000\n");
}

TEST_CASE_METHOD(Steps, "for an ordinary user too, what a command leaves alone is unchanged") {
  sh(R"(mkdir -p deb/{DEBIAN,closed,fixed} mirror; echo a | tee deb/{closed,fixed}/file >/dev/null
    printf 'Package: modes\nVersion: 1\nArchitecture: all\nMaintainer: none\nDescription: a test\n' >deb/DEBIAN/control
    chmod -R u=rwX,go=rX deb; chmod 555 deb/fixed
    dpkg-deb --root-owner-group -b deb mirror/modes_1_all.deb >&2; chmod 755 deb/fixed)");
  write_it({"busybox ln /secret /twin; busybox chmod 0 /closed", "busybox chown 7 /closed/file",
            "busybox stat -c %u /closed/file >/owner"},
           ", {path: secret, text: s, mode: '0000'}, {path: etc/machine-id, text: mine}",
           "  package_files: [{mirror: test, path: modes_1_all.deb, sha256: " +
               sha256_file(mirror / "modes_1_all.deb").hex() + "}]\n  exclude: [var]");
  CHECK(sh(as_user + build_it + list + "tar xOf out/it-rootfs.tar.zst owner") ==
        "d--------- 0/0 closed/\n-rw-r--r-- 7/0 closed/file\ndrwxr-xr-x 0/0 etc/\n-rw-r--r-- 0/0 "
        "etc/machine-id\n"
        "dr-xr-xr-x 0/0 fixed/\n-rw-r--r-- 0/0 fixed/file\n-rw-r--r-- 0/0 owner\n---------- 0/0 "
        "secret\n---------- 0/0 twin\n7\n");
}

TEST_CASE_METHOD(Steps, "a script that the spec puts in /tmp runs, and what commands add there is dropped") {
  write_file(folder / "source/file", "");
  write_it({"/tmp/setup.sh; busybox rm /tmp/once; echo >/tmp/scratch"},
           ", {path: /tmp/setup.sh, text: \"#!/bin/sh\\necho ran >ran\\n\", mode: 0755}, {path: tmp/once, "
           "text: ''}",
           "release: {source: source, command: /tmp/setup.sh, collect: [ran]}");
  CHECK(sh("rootsmith build it.yaml >&2\n" + list +
           "tar xOf out/it-release.tar.zst it/ran; rootsmith run it.yaml -- /tmp/setup.sh; cat ran") ==
        "-rw-r--r-- 0/0 ran\ndrwxr-xr-x 0/0 tmp/\n-rwxr-xr-x 0/0 tmp/setup.sh\nran\nran\n");
}

void check_many_owners(const Steps& steps, const std::string& count) {
  steps.write_it({"busybox mkdir /many; cd /many; busybox seq " + count +
                      " | busybox xargs busybox touch; busybox chown -R 1000 .",
                  "busybox test -n \"$(busybox find /many -name 1 -user 1000)\""});
  steps.sh("ulimit -n 1024; " + steps.as_user + steps.build_it);
  CHECK(steps.sh("tar --numeric-owner -tvf out/it-rootfs.tar.zst | grep -c '^-.* 1000/0 '") == count + "\n");
}

TEST_CASE_METHOD(Steps, "more files can have owners than rootsmith may have open") {
  check_many_owners(*this, "1500");
}

TEST_CASE_METHOD(Steps, "200,000 files can have owners", "[.full]") { check_many_owners(*this, "200000"); }

TEST_CASE_METHOD(Steps,
                 "a step sees the same kernel, processors, limits, groups and order of files on every host") {
  const std::string report =
      "(busybox uname -nrvm; busybox cat /proc/sys/kernel/osrelease; busybox nproc; ulimit -s; ulimit -n; "
      "busybox id; busybox grep -c 'model name.: x86-64$' /proc/cpuinfo;"
      "(cd /sys/devices/system/cpu; echo cpu?);"
      "busybox mkdir d; busybox touch d/b d/c d/a; busybox find d) >seen";
  write_file(folder / "source/file", "");
  write_it({report}, "", "release: {source: source, collect: [seen], command: " + Json(report).dump() + "}");
  const std::string host = GENERATE(
      "",
      "ulimit -Ss 1024; ulimit -Sn 256; setarch --uname-2.6 taskset -c $(taskset -cp $$ | grep -o '[0-9]*$')",
      "$( ((EUID)) || echo setpriv --groups 5,6)");
  const std::string seen =
      "rootsmith 6.1.0 #1 SMP x86_64\n6.1.0\n4\n8192\n1024\nuid=0 gid=0\n4\ncpu0 cpu1 cpu2 "
      "cpu3\nd\nd/a\nd/b\nd/c\n";
  CHECK(sh(host + " rootsmith build it.yaml >&2; tar xOf out/it-rootfs.tar.zst seen; tar xOf "
                  "out/it-release.tar.zst it/seen") == seen + seen);
}

TEST_CASE_METHOD(Steps, "--rebuild shows a dependence on what a sandbox cannot fix") {
  const std::string command = GENERATE("busybox date", "echo $ROOTSMITH_JOBS");
  write_it({command + " >/seen"});
  succeed({"build", "it.yaml"});
  CHECK_THAT(fail({"build", "it.yaml", "--rebuild"}), Contains("other bytes") && Contains("content  seen"));
  CHECK_THAT(fail({"build", "it.yaml", "--rebuild", "--cache", "empty"}), Contains("other bytes"));
}

TEST_CASE_METHOD(Steps, "log prints a step's output, passed or failed, and -v prints it as it comes") {
  write_it({"echo first words"});
  succeed({"lock", "it.yaml"});
  CHECK_THAT(fail({"log", "it.yaml"}), Contains("no log"));
  CHECK_THAT(run({"build", "it.yaml", "-v"}).err, Contains("it: rootfs command 1 | first words\n"));
  CHECK(succeed({"log", "it.yaml"}) == "passed  it: rootfs command 1\n");
  write_it({"echo first words", "echo last; busybox printf words >&2; exit 1"});
  CHECK_THAT(fail({"build", "it.yaml", "-v"}), Contains("command 2 | words\n"));
  CHECK(succeed({"log", "it.yaml"}) == "last\nwords");
  CHECK(succeed({"log", "it.yaml", "command 1"}) == "first words\n");
  CHECK_THAT(fail({"log", "it.yaml", "rootfs"}, 2),
             Contains("several steps") && Contains("rootfs command 2"));
}

TEST_CASE_METHOD(Steps, "plan --graph prints the graph that the manifest records") {
  write_it({"echo >/made"});
  auto graph = Json::parse(succeed({"plan", "it.yaml", "--graph"}));
  CHECK(graph["version"] == 1);
  graph.erase("version");
  succeed({"build", "it.yaml"});
  CHECK((graph == read_json("out/it.manifest.json")["graph"]));
  CHECK(
      sh(R"(jq -c '.graph.actions[] | select(.command) | [.name, .command.arguments]' out/it.manifest.json)") ==
      "[\"it: rootfs command 1\",[\"/bin/sh\",\"-ec\",\"echo >/made\"]]\n");
}

TEST_CASE_METHOD(Workspace, "an ARMv6 image runs on an ARMv6, in commands and in run, with any environment") {
  // This program prints the machine's name from uname. Given an argument, it first executes itself again with
  // no argument and no environment.
  write("machine.s", R"(
    .global _start
    _start: ldr r0, [sp]; cmp r0, #1; beq report
      adr r0, path; mov r2, #0; push {r0, r2}; mov r1, sp; mov r7, #11; svc #0
    report: sub sp, sp, #512; mov r0, sp; mov r7, #122; svc #0
      mov r0, #1; add r1, sp, #260; mov r2, #6; mov r7, #4; svc #0
      mov r0, #0; mov r7, #1; svc #0
    path: .asciz "/bin/sh")");
  sh("arm-linux-gnueabihf-as -march=armv6 machine.s -o machine.o; arm-linux-gnueabihf-ld machine.o -o "
     "machine");
  const auto [sections, machine] =
      GENERATE(table<std::string, std::string>({{"arch: armv6}", "armv6l"},
                                                {"arch: armv6}\ntarget: {triple: armv6}", "armv6l"},
                                                {"arch: armhf}\ntarget: {triple: armv7}", "armv7l"}}));
  write_spec("pi", "rootfs: {files: [{path: bin/sh, from: machine}], commands: [" +
                       folder.path().filename().string() + "], " + sections);
  CHECK_THAT(must({"build", "pi.yaml", "--only", "rootfs", "-v"}).err, Contains("command 1 | " + machine));
  CHECK(must({"run", "pi.yaml", "--", "/bin/sh"}).out == machine);
  CHECK(must({"run", "pi.yaml", "--writable", "--", "/bin/sh", "again"}).out == machine);
}

}  // namespace
}  // namespace rootsmith::test
