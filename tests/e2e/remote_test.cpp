#include <csignal>
#include <future>

#include "base/digest.hpp"
#include "base/interrupt.hpp"
#include "execution_server.hpp"
#include "pipeline.hpp"
#include "support/relay.hpp"
#include "workspace.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

struct Remotely : Pipeline {
  // Writes the spec and builds it locally, into the folder "local".
  void write_commands(const std::string& commands) const {
    write_spec("it", busybox_rootfs() + "  commands: [" + commands + "]");
    succeed({"build", "it.yaml", "--cache", "local-store", "-o", "local"});
  }

  // Returns the arguments that build with the store NAME-store, into the folder NAME.
  static Strings build_as(const std::string& name, const Strings& flags) {
    Strings words{"build", "it.yaml", "--cache", name + "-store", "-o", name};
    append(words, flags);
    return words;
  }

  // Builds, checks that the outputs equal the local build's, and returns the progress messages.
  std::string build_alike(const std::string& name, const Strings& flags) const {
    const auto result = run(build_as(name, flags));
    INFO(result.err);
    REQUIRE(result.status == 0);
    CHECK(sh("diff -r local $1", {name}).empty());
    return result.err;
  }

  // This step takes a few seconds and has a unique command line, so that the test can see it running.
  const std::string pause = "busybox sleep 4." + std::to_string(::getpid());
  bool is_pausing() const { return run_process({.arguments = {"pgrep", "-xf", pause}}).status == 0; }
  void await_pause(bool running = true) const {
    for (int waits = 0; is_pausing() != running; ++waits) {
      if (waits == 2000) FAIL("the step did not start or end");
      pause_for(std::chrono::milliseconds(50));
    }
  }
};

TEST_CASE_METHOD(Remotely, "a remote build has the local bytes, and a second client runs nothing") {
  const ExecutionServer cluster;
  write_commands(
      "'uname -a >/seen; nproc >>/seen; chown 5:6 /seen; echo between >/gone; echo said', rm /gone");
  auto plan = cluster.flags();
  append(plan, {"plan", "it.yaml"});
  std::rotate(plan.begin(), plan.end() - 2, plan.end());
  CHECK_THAT(succeed(plan), Catch::Matches("[^]*rootfs command 1 [^\n]* remote\n[^]*"));
  CHECK_THAT(build_alike("first", cluster.flags()), Contains(", remote)") && !Contains("remote cache"));
  CHECK_THAT(build_alike("second", cluster.flags()), Contains("remote cache)") && !Contains(", remote)"));
  CHECK(succeed({"log", "it.yaml", "command 1", "--cache", "second-store"}) == "said\n");

  // Only the second command needed the intermediate file, so it was not downloaded. The store is still
  // intact, and has the outputs.
  CHECK(sh("find {local,first}-store/blobs -name $1 | cut -d/ -f1", {sha256("between\n").hex()}) ==
        "local-store\n");
  succeed({"cache", "verify", "--cache", "first-store"});
  CHECK_THAT(build_alike("first", {}), !Contains("start"));

  auto again = cluster.flags();
  again.emplace_back("--rebuild");
  CHECK_THAT(build_alike("first", again), Contains(", remote)") && !Contains("remote cache"));
  write_spec("it", busybox_rootfs() + "  commands: [echo it broke; exit 3]");
  CHECK_THAT(fail(build_as("first", cluster.flags())), Contains("status 3") && Contains("| it broke"));
}

TEST_CASE_METHOD(Remotely,
                 "a connection that drops in a blob or a step is taken up, and wrong bytes are refused") {
  const ExecutionServer cluster;
  write_commands("'seq 3000000 >/large', " + pause);
  std::array<std::atomic<std::size_t>, 2> passed{};
  std::atomic<int> drops = 0;
  std::atomic<bool> spoils = false;
  const Relay relay(cluster.port(), [&](std::string& piece, bool from_client) {
    if (const auto at = piece.find("\n2345678\n"); spoils && at != piece.npos) piece[at + 1] = '9';
    const auto before = passed.at(from_client).fetch_add(piece.size());
    const bool drop = before < 9'000'000 && before + piece.size() >= 9'000'000;
    drops += drop ? 1 : 0;
    return !drop;
  });
  build_alike("first", cluster.flags(relay.port()));
  CHECK(drops == 2);

  passed[true] = 9'000'000;
  spoils = true;
  CHECK_THAT(fail(build_as("second", cluster.flags(relay.port()))), Contains("sent other bytes"));
  spoils = false;
  build_alike("second", cluster.flags(relay.port()));
  // The server already has every file, so the client sent only their digests.
  CHECK(passed[true] < 9'500'000);
}

TEST_CASE_METHOD(Remotely, "a server that is killed costs nothing but time") {
  ExecutionServer cluster;
  write_commands("echo first >/first, " + pause + "; cat /first >/second");
  auto build = std::async([&] { return run(build_as("first", cluster.flags())); });
  await_pause();
  cluster.kill();
  SECTION("and stays dead") {
    const auto ended = build.get();
    CHECK(ended.status == 1);
    CHECK_THAT(ended.err, Contains(cluster.flags()[1]) && Contains("Check the server"));
    cluster.start();
    CHECK_THAT(build_alike("first", cluster.flags()),
               Catch::Matches("[^]*command 1 \\([0-9]+s, from the remote cache[^]*"));
  }
  SECTION("and comes back with nothing") {
    await_pause(false);
    pause_for(std::chrono::milliseconds(500));
    cluster.lose_storage();
    cluster.start();
    const auto ended = build.get();
    INFO(ended.err);
    CHECK(ended.status == 0);
    CHECK(sh("diff -r local first").empty());
  }
}

TEST_CASE_METHOD(Remotely,
                 "headers reach the server, and TLS takes a private authority and a client's certificate") {
  write_commands("echo a >/a");
  {
    const ExecutionServer cluster;
    std::atomic<bool> seen = false;
    const Relay relay(cluster.port(), [&](std::string& piece, bool) {
      if (piece.find("x-api-key") != piece.npos && piece.find("s3=cret") != piece.npos) seen = true;
      return true;
    });
    auto flags = cluster.flags(relay.port());
    append(flags, {"--remote-header", "X-API-Key=s3=cret"});
    build_alike("plain", flags);
    CHECK(seen);
    CHECK(sh("grep -rlF s3=cret plain* || (($? == 1))").empty());
  }
  sh("openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out crt -subj /CN=it -addext "
     "subjectAltName=IP:127.0.0.1");
  const ExecutionServer cluster("justbuild", {"--tls-ca-cert", folder / "crt", "--tls-server-cert",
                                              folder / "crt", "--tls-server-key", folder / "key"});
  auto flags = cluster.flags();
  append(flags, {"--remote-tls-certificate", "crt", "--remote-tls-client-certificate", "crt",
                 "--remote-tls-client-key", "key"});
  CHECK_THAT(fail(build_as("tls", flags), 2), Contains("Write grpcs://"));
  flags[1].insert(4, "s");
  build_alike("tls", flags);
  append(flags, {"--remote-header", "Bearer s3cret"});
  CHECK_THAT(fail(build_as("tls", flags), 2), Contains("NAME=VALUE") && !Contains("s3cret"));
}

TEST_CASE_METHOD(Remotely, "Ctrl-C cancels a remote step", "[.full]") {
  const ExecutionServer cluster("buildbox");
  write_spec("it", busybox_rootfs() + "  commands: ['while :; do " + pause + "; done']");
  Process process{.arguments = {ROOTSMITH_PROGRAM}, .environment = variables, .folder = folder.path()};
  append(process.arguments, build_as("it", cluster.flags()));
  Child client(process);
  await_pause();
  ::kill(client.pid(), SIGTERM);
  CHECK(client.wait() == 130);
  await_pause(false);
  pause_for(std::chrono::seconds(1));
  CHECK(!is_pausing());
}

TEST_CASE_METHOD(Remotely, "a real server ends a step at --remote-timeout", "[.full]") {
  const ExecutionServer cluster("buildbox");
  write_spec("it", busybox_rootfs() + "  commands: [echo so far; busybox sleep 60]");
  auto flags = cluster.flags();
  append(flags, {"--remote-timeout", "5"});
  CHECK_THAT(fail(build_as("it", flags)), Contains("ran out of time") && Contains("| so far"));
}

TEST_CASE_METHOD(Remotely, "what a worker cannot run exactly runs here, and plan says so", "[.full]") {
  const ExecutionServer cluster("buildbox");
  write_commands("echo a >/a");
  // By default a BuildBox worker runs as root without capabilities, and so cannot make a user namespace.
  const auto address = cluster.flags()[1];
  CHECK_THAT(succeed({"plan", "it.yaml", "--remote-executor", address}),
             Contains("local: the workers cannot start a sandbox"));
  CHECK_THAT(build_alike("first", {"--remote-executor", address}),
             Contains("run here") && !Contains("remote)"));
}

// Builds on the cluster from two empty stores, and compares with a local build. Returns the CPU seconds of
// the first client.
double build_on(const ExecutionServer& cluster, const Workspace& workspace, const std::string& what) {
  workspace.sh("rootsmith build " + what + " -o local >&2; rootsmith vendor $1 inputs >&2",
               {split(what, ' ')[0]});
  const auto build = "rootsmith build " + what + " --vendor inputs " + shell_join(cluster.flags());
  const auto seconds = workspace.sh("TIMEFORMAT='%U %S'; { time " + build +
                                    " --cache one -o first &>first.log; } 2>&1 || { cat first.log; false; }");
  workspace.sh(build + " --cache two -o second &>second.log; diff -r local first; diff -r local second");
  CHECK(workspace.sh("grep -c ^start first.log") ==
        workspace.sh("grep -cE ', (remote|from the remote cache)\\)' first.log"));
  CHECK(workspace.sh("grep -c ^start second.log") == workspace.sh("grep -c 'remote cache)' second.log"));
  return std::stod(split(seconds, ' ').at(0)) + std::stod(split(seconds, ' ').at(1));
}

TEST_CASE_METHOD(Workspace, "each server builds a library and a release with the local bytes", "[.full]") {
  write("app/app.c", "#include <zlib.h>\nint main(void) { return *zlibVersion() != '1'; }");
  write_spec("it",
             "extends: rhel7/aarch64\nlibraries: [zlib]\nrelease: {source: app, command: $CC app.c -lz -o "
             "app && ./app, collect: [app]}");
  const std::string server = GENERATE("justbuild", "buildbox");
  build_on(ExecutionServer(server), *this, "it.yaml --only release");
  proves("remote execution", server);
}

void check_toolchain_on_server(const Workspace& workspace, const std::string& name) {
  WARN("the client took " << build_on(ExecutionServer(), workspace, name + " --only toolchain")
                          << " s of CPU");
}

TEST_CASE_METHOD(Workspace, "a server builds the Clang toolchain with the local bytes", "[.full]") {
  check_toolchain_on_server(*this, "aarch64-linux-gnu.2.17:clang");
}

TEST_CASE_METHOD(Workspace, "and a GCC from source", "[.full]") {
  check_toolchain_on_server(*this, "centos7-aarch64");
}

}  // namespace
}  // namespace rootsmith::test
