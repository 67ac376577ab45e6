#include "steps/logged_run.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.hpp"
#include "steps/job_server.hpp"

namespace rootsmith::steps {
namespace {

// Above those that configure scripts redirect.
constexpr int jobs_read_descriptor = 20;
constexpr int jobs_write_descriptor = 21;

bool mentions(const std::string& line, std::initializer_list<const char*> words) {
  return std::any_of(words.begin(), words.end(),
                     [&](const char* word) { return line.find(word) != line.npos; });
}

std::string last_line(const Descriptor& log) {
  const auto size = ::lseek(log.get(), 0, SEEK_END);
  std::string tail(static_cast<std::size_t>(std::min<off_t>(size, 4096)), '\0');
  if (::pread(log.get(), tail.data(), tail.size(), size - static_cast<off_t>(tail.size())) <= 0) return "";
  const auto lines = split(tail, '\n');
  if (lines.empty()) return "";
  // A compiler's command line ends with what it compiles.
  const auto& line = lines.back();
  return line.size() > 70 ? "..." + line.substr(line.size() - 67) : line;
}

fs::path keep_for_inspection(const Context& context, sandbox::Sandbox sandbox, const fs::path& work) {
  const auto kept = context.store.root() / "failed" / context.key.hex().substr(0, 12);
  remove_tree(kept);
  fs::create_directories(kept.parent_path());
  fs::rename(work, kept);
  const auto move = [&](fs::path& path) { path = kept / path.lexically_relative(work); };
  move(sandbox.root);
  for (auto& mount : sandbox.mounts) move(mount.source);
  const auto failed_command = shell_join(sandbox.command);
  sandbox.command = {"/bin/bash"};
  sandbox.interactive = true;
  sandbox.emulation.reset();
  write_file(kept / "shell", fmt::format("#!/bin/sh\necho {} >&2\nexec {} \"$@\"\n",
                                         shell_quote("The step ran: " + failed_command),
                                         shell_join(to_process(sandbox).arguments)));
  fs::permissions(kept / "shell", fs::perms(0755));
  return kept / "shell";
}

}  // namespace

std::string log_excerpt(std::string_view log) {
  constexpr std::ptrdiff_t shown = 25;
  const auto lines = split(log, '\n');
  // Other jobs go on after make's first complaint, and what they print is noise.
  auto end = std::find_if(lines.begin(), lines.end(), [](const auto& line) {
    return line.starts_with("make") && mentions(line, {": *** "});
  });
  if (end != lines.end()) ++end;
  auto first =
      std::find_if(end - std::min<std::ptrdiff_t>(end - lines.begin(), 200), end, [](const auto& line) {
        return mentions(line, {"error: ", "Error: ", "undefined reference", "FAILED"});
      });
  first -= std::min<std::ptrdiff_t>(first - lines.begin(), first == end ? shown : 3);
  Strings excerpt;
  for (auto line = first; line != end && line - first < shown; ++line)
    excerpt.push_back("  | " + line->substr(0, 400));
  return join(excerpt, "\n");
}

void run_logged(Context& context, sandbox::Sandbox sandbox, const fs::path& work, sandbox::Owners* owners) {
  const auto log_path = context.store.root() / "logs" / (context.key.hex().substr(0, 12) + ".log");
  const auto log = Descriptor::open(log_path, O_RDWR | O_CREAT | O_TRUNC | O_APPEND);
  const auto nothing = Descriptor::open("/dev/null", O_RDONLY);
  sandbox.environment.insert({{"PATH", "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"},
                              {"HOME", "/tmp"},
                              {"LC_ALL", "C"},
                              {"TZ", "UTC"},
                              {"SOURCE_DATE_EPOCH", std::to_string(tree::fixed_time)}});
  auto with_jobs = sandbox;
  with_jobs.environment["MAKEFLAGS"] =
      fmt::format("-j --jobserver-auth={},{}", jobs_read_descriptor, jobs_write_descriptor);
  auto process = to_process(with_jobs);
  process.descriptors = {{0, nothing.get()},
                         {1, log.get()},
                         {2, log.get()},
                         {jobs_read_descriptor, context.jobs.read_end()},
                         {jobs_write_descriptor, context.jobs.write_end()}};
  if (owners != nullptr) owners->supervise(process);

  const int status = Child(process).wait([&] { context.task.update(last_line(log)); });
  if (status == 0) return;
  const auto shell = keep_for_inspection(context, sandbox, work);
  throw Error(fmt::format("failed with status {}\n{}", status, log_excerpt(read_file(log_path))),
              fmt::format("The whole log: {}\n  A shell in its sandbox: {}", log_path.string(),
                          shell_quote(shell.string())));
}

}  // namespace rootsmith::steps
