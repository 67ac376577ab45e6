#include "sandbox/fixed_machine.hpp"

#include <fmt/format.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/utsname.h>

#include <csignal>
#include <cstring>

#include "base/interrupt.hpp"
#include "sandbox/listings.hpp"

namespace rootsmith::sandbox {
namespace {

constexpr auto kernel_release = "6.1.0";
constexpr auto kernel_version = "#1 SMP";
// Builds size their parallelism by this. It keeps a laptop busy without exhausting its memory.
constexpr unsigned processors = 4;

// uname's names with and without `linux32`, and the lines of /proc/cpuinfo for the oldest processor.
struct Machine {
  const char* name;
  const char* narrow_name;
  const char* processor;
};
#ifdef __aarch64__
constexpr Machine machine{"aarch64", "armv8l", "Features\t: fp asimd\nCPU architecture: 8\n"};
#else
constexpr Machine machine{"x86_64", "i686",
                          "model name\t: x86-64\nphysical id\t: 0\nsiblings\t: {1}\ncore id\t\t: {0}\n"
                          "cpu cores\t: {1}\nflags\t\t: fpu tsc cx8 cmov mmx fxsr sse sse2 syscall lm\n"};
#endif

struct Limit {
  decltype(RLIMIT_STACK) resource;
  rlim_t value;
  const char* option;
};
// Caps on memory, time and processes are the user's own choice, and stay.
constexpr Limit fixed_limits[]{
    {RLIMIT_STACK, 8 << 20, "-s"}, {RLIMIT_NOFILE, 1024, "-n"}, {RLIMIT_CORE, 0, "-c"}};

std::optional<Answer> answer_with_names(const Call& call, utsname system) {
  // `linux32` asks for another machine's name.
  const auto personality = std::stoul(read_file(fmt::format("/proc/{}/personality", call.pid)), nullptr, 16);
  std::strncpy(system.nodename, host_name, sizeof system.nodename);
  std::strncpy(system.machine, (personality & PER_MASK) == PER_LINUX32 ? machine.narrow_name : machine.name,
               sizeof system.machine);
  return Answer{call.write(call.arguments[0], &system, sizeof system)};
}

std::optional<Answer> answer_uname(const Call& call) {
  utsname system{"Linux"};
  std::strcpy(system.release, kernel_release);
  std::strcpy(system.version, kernel_version);
  std::strcpy(system.domainname, "(none)");
  return answer_with_names(call, system);
}

void show_file(Sandbox& sandbox, const fs::path& folder, const std::string& path, const std::string& text) {
  write_file(folder / path, text);
  fs::permissions(folder / path, fs::perms(0444));
  if (path.starts_with("proc/")) sandbox.mounts.push_back({folder / path, "/" + path});
}

std::optional<Answer> answer_affinity(const Call& call) {
  const std::uint64_t mask = (1U << processors) - 1;
  if (static_cast<unsigned>(call.arguments[1]) < sizeof mask) return Answer{-EINVAL};
  return Answer{call.write(call.arguments[2], &mask, sizeof mask, sizeof mask)};
}

std::string cpuinfo() {
  std::string text;
  for (unsigned number = 0; number < processors; ++number) {
    text += fmt::format("processor\t: {}\n{}\n", number,
                        fmt::format(fmt::runtime(machine.processor), number, processors));
  }
  return text;
}

}  // namespace

Strings low_limits() {
  Strings options;
  for (const auto& [resource, value, option] : fixed_limits) {
    if (rlimit limit{}; ::getrlimit(resource, &limit) == 0 && limit.rlim_max < value)
      options.emplace_back(option);
  }
  return options;
}

void show_host_name(Sandbox& sandbox, Supervisor& supervisor, const fs::path& folder) {
  show_file(sandbox, folder, "proc/sys/kernel/hostname", fmt::format("{}\n", host_name));
  if (!Supervisor::is_available()) return;
  supervisor.handle("uname", [](const Call& call) {
    utsname system{};
    ::uname(&system);
    return answer_with_names(call, system);
  });
}

void show_fixed_machine(Sandbox& sandbox, Supervisor& supervisor, const fs::path& folder, bool vary) {
  const auto show = [&](const std::string& path, const std::string& text) {
    show_file(sandbox, folder, path, text);
  };
  show("proc/sys/kernel/osrelease", fmt::format("{}\n", kernel_release));
  show("proc/version", fmt::format("Linux version {} {}\n", kernel_release, kernel_version));
  for (const std::string state : {"online", "possible", "present"})
    show("sys/devices/system/cpu/" + state, fmt::format("0-{}\n", processors - 1));
  // An older glibc counts these folders, and LLVM's OpenMP aborts if two ways of counting disagree.
  for (unsigned number = 0; number < processors; ++number) {
    const auto topology = fmt::format("sys/devices/system/cpu/cpu{}/topology/", number);
    show(topology + "core_id", fmt::format("{}\n", number));
    show(topology + "physical_package_id", "0\n");
  }
  sandbox.mounts.push_back({folder / "sys", "/sys"});
  // The clock cannot be set, so wait until it shows another second than in the first run.
  if (vary) pause_for(std::chrono::seconds(1));

  if (!Supervisor::is_available()) return;
  show("proc/cpuinfo", cpuinfo());
  supervisor.handle("uname", answer_uname);
  supervisor.handle("sched_getaffinity", answer_affinity);
  supervisor.pretend("sched_setaffinity");
  supervisor.pretend("getgroups");
  sort_listings(supervisor);
}

void reset_inherited_state(Process& process) {
  process.before_exec = [earlier = process.before_exec] {
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
    sigset_t no_signal;
    ::sigemptyset(&no_signal);
    ::sigprocmask(SIG_SETMASK, &no_signal, nullptr);
    if (earlier && !earlier()) return false;
    for (const auto& [resource, value, option] : fixed_limits) {
      rlimit limit{};
      ::getrlimit(resource, &limit);
      limit.rlim_cur = std::min(value, limit.rlim_max);
      ::setrlimit(resource, &limit);
    }
    return true;
  };
}

}  // namespace rootsmith::sandbox
