#include "build/git.hpp"

#include <fmt/format.h>

namespace rootsmith::build {

Process Git::process(const Strings& arguments) const {
  // In a container, a checkout often belongs to another user. When rootsmith runs in a git hook, the
  // variables that are unset here would point git at the hook's repository.
  Process git{.arguments = {"env", "-u", "GIT_DIR", "-u", "GIT_INDEX_FILE", "-u", "GIT_WORK_TREE", "git",
                            "--no-replace-objects", "-c", "safe.directory=*", "-c", "core.fsmonitor=false"},
              .environment = {{"GIT_NO_LAZY_FETCH", "1"}},
              .folder = folder_};
  append(git.arguments, arguments);
  return git;
}

std::string Git::ask(const Strings& arguments, const std::string& what, const std::string& remedy) const {
  auto answer = run_process(process(arguments));
  if (answer.status == 0) return std::move(answer.out);
  throw where_.error(fmt::format("git cannot read {} in {}: {}", what, folder_.string(), trim(answer.err)),
                     find_program("git") ? remedy : "Install git.");
}

std::string Git::try_to_ask(const Strings& arguments) const {
  const auto answer = run_process(process(arguments));
  return answer.status == 0 ? std::string(trim(answer.out)) : "";
}

bool Git::has_work_tree() const {
  auto top = fs::canonical(folder_);
  while (!fs::exists(top / ".git") && top != top.root_path()) top = top.parent_path();
  if (!fs::exists(top / ".git")) return false;
  // If git cannot say what is ignored, guessing could publish a secret.
  const auto tracked =
      ask({"ls-files", "-z"}, "the files", "Repair the repository, or copy the files out of it.");
  return !tracked.empty() || top == fs::canonical(folder_) || try_to_ask({"check-ignore", "."}).empty();
}

std::string Git::commit_of(const std::string& revision) const {
  return std::string(trim(ask({"rev-parse", "--verify", revision + "^{commit}"}, "'" + revision + "'",
                              "Fetch that commit, or correct the folder and 'commit'.")));
}

Strings Git::visible_paths() const {
  auto paths = split(ask({"ls-files", "-z", "--cached", "--others", "--exclude-standard"}, "the files",
                         "Repair the repository."),
                     '\0');
  for (auto& path : paths) {
    if (path.ends_with('/')) path.pop_back();
  }
  return paths;
}

}  // namespace rootsmith::build
