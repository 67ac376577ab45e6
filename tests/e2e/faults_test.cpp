#include <random>

#include "pipeline.hpp"

namespace rootsmith::test {
namespace {

// An image whose build fetches, runs a command and exports. `expected` holds its outputs.
struct Faults : Pipeline {
  Faults() {
    std::mt19937 random(1);
    std::vector<Deb> debs;
    for (const std::string name : {"one", "two", "three"}) {
      std::string noise(300'000, ' ');
      for (auto& letter : noise) letter = static_cast<char>('a' + random() % 26);
      debs.push_back({.name = name, .files = {{"usr/share/" + name, noise}}});
    }
    publish(debs);
    write_spec("tiny", busybox_rootfs("one, two, three") + "  commands: ['busybox sleep " + nap +
                           " & busybox sleep 0.05; busybox seq 9 >/counted']");
    succeed({"build", "tiny.yaml", "-o", "expected", "--cache", "first-store"});
  }

  // Runs a script that can use `build` (the build command), `sleepers` (counts the sleeping steps) and
  // `recovers` (builds again and compares the outputs).
  std::string script(const std::string& text, const Strings& arguments = {}) const {
    return sh("nap=" + nap + R"x(
      build=(rootsmith build tiny.yaml --locked)
      sleepers() { { grep -slxz "$nap" /proc/[0-9]*/cmdline || true; } | wc -l; }
      recovers() { "${build[@]}" >&2 && diff -r expected out >&2; }
      )x" + text,
              arguments);
  }

  // The number of seconds to sleep is random, so that it tells this test's sandboxed processes from all
  // others.
  const std::string nap = std::to_string(100'000'000 + std::random_device()() % 100'000'000);
};

TEST_CASE_METHOD(Faults,
                 "after SIGKILL at any moment, outputs are whole, no sandbox lives, and a build mends all") {
  CHECK(script(R"x(
    start=${EPOCHREALTIME/./}; recovers; length=$((${EPOCHREALTIME/./} - start))
    RANDOM=1 killed=0
    for _ in {1..50}; do
      rm -rf store out
      moment=$((length * RANDOM / 32768))
      "${build[@]}" >/dev/null 2>&1 &
      sleep "${moment}e-6"; kill -KILL $! 2>/dev/null || true
      wait $! 2>/dev/null || ((++killed))
      for file in out/*; do [[ ! -e $file ]] || cmp "$file" "expected/${file#out/}" >&2; done
      for _ in {1..100}; do (($(sleepers) == 0)) || sleep 0.05; (($(sleepers) != 0)) || break; done
      (($(sleepers) == 0))
      recovers
    done
    ((killed > 0)) && echo recovered)x") == "recovered\n");
}

TEST_CASE_METHOD(Faults, "a half-written output that a killed build left is removed") {
  CHECK(script("mkdir out; echo half >out/.partial-0-0; recovers; echo removed") == "removed\n");
}

TEST_CASE_METHOD(Faults, "Ctrl-C ends a running command, and keeps the finished steps") {
  write_spec("slow", "extends: tiny.yaml\nrootfs: {commands: ['busybox sleep " + nap + "']}");
  CHECK(script(R"x(
    env --default-signal=INT rootsmith build slow.yaml >&2 &
    until (($(sleepers) > 0)); do kill -0 $!; sleep 0.02; done
    kill -INT $!; wait $! || echo $?
    sleepers
    rootsmith plan slow.yaml --json | jq '[.jobs[0].steps[] | select(.state == "cached")] | length > 3'
    recovers)x") == "130\n0\ntrue\n");
}

TEST_CASE_METHOD(Faults, "four builds and a clean-up share a store, and each step runs once") {
  const auto fetched = server.count(".deb");
  CHECK(script(R"x(
    for n in 1 2 3 4; do "${build[@]}" -o "out$n" >/dev/null 2>"log$n" & jobs+=($!); done
    rootsmith cache gc >&2
    for job in "${jobs[@]}"; do wait "$job"; done
    for n in 1 2 3 4; do diff -r expected "out$n"; done
    cat log? | sed -n 's/^done *\(.*\) (.*/\1/p' | sort | uniq -c | awk '{ print $1 }' | sort -u
    rootsmith cache verify >&2)x") == "1\n");
  CHECK(server.count(".deb") == fetched + 3);
}

TEST_CASE_METHOD(Faults, "a full disk is named as the cause, and the build goes on once there is room") {
  const auto [place, size] = GENERATE(table<std::string, std::string>(
      {{"store", "64k"}, {"store", "1m"}, {"store", "3m"}, {"store", "5m"}, {"out", "2m"}}));
  CAPTURE(place, size);
  CHECK(script(R"x(
    mkdir "$1"
    unshare --map-root-user --mount bash -euc "$(declare -p build; declare -f recovers)"'
      mount -t tmpfs -o "size=$2" none "$1"
      "${build[@]}" 2>log || echo $?
      grep -m1 -o "No space left" log || cat log
      mount -o remount,size=200m "$1"
      recovers' bash "$@")x",
               {place, size}) == "1\nNo space left\n");
}

}  // namespace
}  // namespace rootsmith::test
