#include "base/process.hpp"

#include <fcntl.h>
#include <linux/close_range.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace rootsmith {
namespace {

std::vector<char*> c_array(Strings& strings) {
  std::vector<char*> pointers;
  for (auto& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

Strings merged_environment(const Environment& changes) {
  Strings entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    if (!changes.contains(text.substr(0, text.find('=')))) entries.push_back(text);
  }
  for (const auto& [name, value] : changes) entries.push_back(name + "=" + value);
  return entries;
}

int exit_status(int status) { return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status); }

// This runs after a fork, so it must not allocate or take a lock.
[[noreturn]] void exit_unstarted(const char* path) {
  const char* cause = errno == ENOENT    ? "it or its interpreter is missing"
                      : errno == ENOEXEC ? "it is no program for this machine"
                      : errno == EACCES  ? "permission denied"
                      : errno == E2BIG   ? "its arguments and environment are too long"
                      : errno == ENOMEM  ? "out of memory"
                                         : "the kernel refused it";
  for (const std::string_view piece : {"error: cannot start ", path, ": ", cause, "\n"}) {
    if (::write(STDERR_FILENO, piece.data(), piece.size()) < 0) break;
  }
  ::_exit(127);
}

}  // namespace

Child::Child(const Process& process) {
  const auto program = find_program(process.arguments.at(0));
  if (!program) {
    throw Error("the program '" + process.arguments[0] + "' was not found", "Install it, or put it on PATH.");
  }
  auto arguments = process.arguments;
  auto variables = merged_environment(process.environment);
  const auto argv = c_array(arguments);
  const auto envp = c_array(variables);
  // Copy the descriptors to high numbers first, so that one dup2 cannot overwrite the source of the next.
  std::map<int, Descriptor> sources;
  for (const auto& [target, source] : process.descriptors) {
    sources[target] = Descriptor(::fcntl(source, F_DUPFD_CLOEXEC, 64));
    if (sources[target].get() < 0) throw_system_error("starting " + program->string());
  }

  // Our caller may have left SIGCHLD ignored, and the kernel would then discard the child's status.
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t parent = ::getpid();
  pid_ = ::fork();
  if (pid_ < 0) throw_system_error("starting " + program->string());
  if (pid_ > 0) return;

  if (process.before_exec && !process.before_exec()) ::_exit(126);
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() != parent) ::_exit(127);
  ::syscall(__NR_close_range, 3, ~0U, CLOSE_RANGE_CLOEXEC);
  for (const auto& [target, source] : sources) ::dup2(source.get(), target);
  std::signal(SIGPIPE, SIG_DFL);
  if (process.umask) ::umask(static_cast<mode_t>(*process.umask));
  if (!process.folder.empty() && ::chdir(process.folder.c_str()) != 0) exit_unstarted(process.folder.c_str());
  ::execve(program->c_str(), argv.data(), envp.data());
  exit_unstarted(program->c_str());
}

Child::~Child() {
  if (pid_ < 0) return;
  ::kill(pid_, SIGKILL);
  ::waitpid(pid_, nullptr, 0);
}

int Child::wait(const std::function<void()>& tick) {
  // The pidfd only ends the poll early. On a kernel that has none, poll is a plain sleep.
  const Descriptor exited(static_cast<int>(::syscall(__NR_pidfd_open, pid_, 0)));
  int status = 0;
  for (pid_t ended = 0; (ended = ::waitpid(pid_, &status, WNOHANG)) != pid_;) {
    if (ended < 0) throw_system_error("waiting for a process");
    check_interrupt();
    if (tick) tick();
    pollfd event{exited.get(), POLLIN, 0};
    ::poll(&event, 1, 200);
  }
  pid_ = -1;
  check_interrupt();
  return exit_status(status);
}

void Child::stop(std::chrono::milliseconds grace) const {
  if (pid_ < 0) return;
  const Descriptor exited(static_cast<int>(::syscall(__NR_pidfd_open, pid_, 0)));
  ::kill(pid_, SIGTERM);
  pollfd event{exited.get(), POLLIN, 0};
  ::poll(&event, 1, static_cast<int>(grace.count()));
}

Completed run_process(Process process, std::string_view input) {
  const auto in = Descriptor::in_memory();
  const auto out = Descriptor::in_memory();
  const auto err = Descriptor::in_memory();
  write_all(in.get(), input, "standard input");
  ::lseek(in.get(), 0, SEEK_SET);
  // Without O_APPEND, processes that share an output would overwrite each other.
  ::fcntl(out.get(), F_SETFL, O_APPEND);
  ::fcntl(err.get(), F_SETFL, O_APPEND);
  process.descriptors.insert({{0, in.get()}, {1, out.get()}, {2, err.get()}});
  const int status = Child(process).wait();
  return {status, out.read_whole(), err.read_whole()};
}

std::optional<fs::path> find_program(const std::string& name) {
  const bool is_path = name.find('/') != std::string::npos;
  for (const auto& folder :
       is_path ? Strings{"."} : split(environment("PATH").value_or("/usr/bin:/bin"), ':')) {
    const auto candidate = fs::absolute(is_path ? fs::path(name) : fs::path(folder) / name);
    if (::access(candidate.c_str(), X_OK) == 0 && !fs::is_directory(candidate)) return candidate;
  }
  return std::nullopt;
}

std::string bundled_program(const std::string& name) {
  const auto own = installation() / "libexec/rootsmith" / name;
  return fs::exists(own) ? own.string() : name;
}

}  // namespace rootsmith
