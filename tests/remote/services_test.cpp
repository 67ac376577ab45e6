#include <catch2/catch.hpp>

#include "strict_server.hpp"
#include "support/programs.hpp"

namespace rootsmith::test {
namespace {

using Catch::Contains;

struct OnService {
  // A root filesystem with busybox, changed by each command.
  void write_commands(const Strings& commands) const {
    write_file(folder / "it.yaml",
               "schema: 1\nname: it\nrootfs:\n  configure: false\n"
               "  files: [{path: bin/busybox, from: /bin/busybox}, {path: bin/sh, link: busybox}]\n"
               "  commands:\n  - " +
                   join(commands, "\n  - ") + "\n");
  }

  Completed build(const StrictServer& server, const Strings& flags = {}) const {
    Strings words{"build", "it.yaml",           "--only",        "rootfs", "--cache",
                  "store", "--remote-executor", server.address()};
    append(words, flags);
    return rootsmith(words, folder.path());
  }

  void build_remotely(const StrictServer& server, const Strings& flags = {}) const {
    const auto ended = build(server, flags);
    REQUIRE_THAT(ended.err, Contains(", remote)") && !Contains("run here"));
    INFO(ended.err);
    REQUIRE(ended.status == 0);
  }

  std::string read_output(const std::string& paths) const {
    return shell("tar xOf out/it-rootfs.tar.zst --wildcards $1", folder.path(), {paths});
  }

  // 60 files, of 80 kB each.
  const std::string make_small_files =
      "mkdir /small; for n in $(seq 10 69); do seq ${n}00000 ${n}09999 >/small/$n; done";
  TempDir folder;
};

TEST_CASE_METHOD(OnService, "a batch has at most 1 MiB, unless the server states another limit") {
  const auto [limit, is_stated, least, most] =
      GENERATE(table<std::size_t, bool, std::size_t, std::size_t>({{2 << 20, false, 900 << 10, 1 << 20},
                                                                   {256 << 10, true, 200 << 10, 256 << 10},
                                                                   {64 << 20, true, 2 << 20, 3 << 20}}));
  const StrictServer server({.most_batch_bytes = limit, .states_batch_limit = is_stated});
  write_commands({make_small_files});
  build_remotely(server);
  CHECK(read_output("*small/*").size() == 4'800'000);
  CHECK(server.seen.largest_batch > least);
  CHECK(server.seen.largest_batch <= most);
}

TEST_CASE_METHOD(OnService, "single blobs of a batch that are unavailable are asked for again") {
  const StrictServer server({.is_flaky = true});
  write_commands({make_small_files});
  build_remotely(server);
  CHECK(read_output("*small/*").size() == 4'800'000);
  CHECK(server.seen.failed_uploads > 0);
  CHECK(server.seen.failed_downloads > 0);
}

TEST_CASE_METHOD(OnService, "a step gets hours if the server allows them, and else the server's default") {
  // These are the default limits of BuildBuddy, Buildbarn and NativeLink, in that order.
  const auto [longest, expected] =
      GENERATE(table<int, int>({{24 * 3600, 8 * 3600}, {7200, 7200}, {1200, 0}}));
  const StrictServer server({.longest_timeout = longest});
  write_commands({"echo a >/a"});
  build_remotely(server);
  CHECK(server.seen.timeout == expected);
}

TEST_CASE_METHOD(OnService, "--remote-timeout is passed on as it is, and named if the server refuses it") {
  const StrictServer server({});
  write_commands({"echo a >/a"});
  const auto refused = build(server, {"--remote-timeout", "7201"});
  CHECK(refused.status == 1);
  CHECK_THAT(refused.err, Contains("refuses --remote-timeout 7201: no timeout may be over 7200 s"));
  for (const auto* wrong : {"0", "-5", "2h"}) {
    const auto ended = build(server, {"--remote-timeout", wrong});
    CHECK(ended.status == 2);
    CHECK_THAT(ended.err, Contains("--remote-timeout"));
  }
  build_remotely(server, {"--remote-timeout", "5000"});
  CHECK(server.seen.timeout == 5000);
}

TEST_CASE_METHOD(OnService, "a step that runs out of time says so, and keeps its log") {
  const StrictServer server({});
  write_commands({"echo so far so good; busybox sleep 100"});
  const auto ended = build(server, {"--remote-timeout", "5"});
  CHECK(ended.status == 1);
  CHECK_THAT(ended.err, Contains("ran out of time") && Contains("a limit of 5 s") &&
                            Contains("the worker's clock ran out") && Contains("| so far so good") &&
                            Contains("--remote-timeout") && !Contains("TLS"));
  CHECK(rootsmith({"log", "it.yaml", "command 1", "--cache", "store"}, folder.path()).out ==
        "so far so good\n");
}

TEST_CASE_METHOD(OnService, "steps have their host name on a worker or a machine that refuses sethostname") {
  write_commands({"(hostname; uname -nr; cat /proc/sys/kernel/hostname) >/seen"});
  SECTION("a worker") { build_remotely(StrictServer({.refuses_sethostname = true})); }
  SECTION("this machine") {
    const auto ended = run_process(
        {.arguments = {ROOTSMITH_PROGRAM, "build", "it.yaml", "--only", "rootfs", "--cache", "store"},
         .folder = folder.path(),
         .before_exec = refuse_sethostname});
    INFO(ended.err);
    REQUIRE(ended.status == 0);
  }
  CHECK(read_output("*seen") == "rootsmith\nrootsmith 6.1.0\nrootsmith\n");
}

}  // namespace
}  // namespace rootsmith::test
