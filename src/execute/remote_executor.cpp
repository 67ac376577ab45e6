#include "execute/remote_executor.hpp"

#include "action/key.hpp"
#include "base/progress.hpp"
#include "execute/worker.hpp"
#include "target/target.hpp"

namespace rootsmith::execute {
namespace {

// A step may be a compiler's whole build, and servers' defaults are meant for one file's.
constexpr unsigned longest_timeout = 8 * 3600;

}  // namespace

RemoteExecutor::RemoteExecutor(store::RemoteServer server, store::Store& store, bool uses_cache)
    : store_(store),
      timeout_(server.timeout > 0 ? server.timeout : longest_timeout),
      client_(std::move(server), store),
      here_(store),
      uses_cache_(uses_cache) {
  store.on_missing = [this](const Digest& file) {
    const auto result = result_holding(file);
    if (!result) return;
    const auto alone = store_.lock(*result);
    if (!store_.has(file)) client_.fetch(*result);
  };
}

RemoteExecutor::~RemoteExecutor() { store_.on_missing = nullptr; }

void RemoteExecutor::require_working() {
  const std::lock_guard lock(asking_);
  if (lacks_) return;
  programs_ = worker_programs(store_);
  const TempDir folder(store_.scratch());
  store::TransientContents contents(store_, folder.path());
  const auto log = Descriptor::in_memory();
  progress::Task task("waiting for a worker of " + client_.address());
  const auto answer = client_.run(
      {programs_, contents, worker_arguments(), false, timeout_, log.get(), [&] { task.update(""); }});
  if (answer.status != 0) {
    throw Error(
        client_.address() + ": its worker cannot run rootsmith: " + std::string(trim(log.read_whole())),
        "Choose workers for " + std::string(target::own_triple) + " with --remote-property.");
  }
  timeout_ = answer.timeout;
  note_left(answer.result);
  std::map<std::string, std::string> lacks;
  for (const auto& [what, entry] : answer.result.entries()) {
    lacks[what] = "the workers " + store_.read_text(entry.content.digest);
    progress::warn(client_.address() + ": " + lacks[what] + ", so steps that need that run here");
  }
  lacks_ = lacks;
}

std::string RemoteExecutor::reason_to_stay(const action::Command& command) {
  if (action::has_secrets(command)) return "it has a secret";
  if (command.sandbox < 2) return "revision 1 of the sandbox shows the host";
  require_working();
  if (lacks_->contains("commands")) return lacks_->at("commands");
  return command.emulation && lacks_->contains("emulation") ? lacks_->at("emulation") : "";
}

tree::Tree RemoteExecutor::run(Invocation invocation) {
  if (!runs_elsewhere(invocation.command)) {
    here_.require_working();
    return here_.run(std::move(invocation));
  }
  require_platform(invocation.command);
  auto folder = programs_;
  add_job(invocation, folder);
  invocation.inputs.clear();
  auto answer = client_.run({folder, invocation.contents, worker_arguments(), uses_cache_, timeout_,
                             invocation.log, invocation.tick});
  if (answer.status != 0)
    throw CommandFailed(answer.status, "For a shell in its sandbox, build it without --remote-executor.");
  invocation.report_place(answer.cached ? "from the remote cache" : "remote");
  note_left(answer.result);
  return std::move(answer.result);
}

void RemoteExecutor::note_left(const tree::Tree& result) {
  const auto digest = store_.add_tree(result);
  const std::lock_guard lock(mutex_);
  for (const auto& [path, entry] : result.entries()) {
    if (entry.kind == tree::Kind::file) left_[entry.content.digest] = digest;
  }
}

std::optional<Digest> RemoteExecutor::result_holding(const Digest& file) {
  const std::lock_guard lock(mutex_);
  const auto found = left_.find(file);
  return found == left_.end() ? std::nullopt : std::optional(found->second);
}

bool RemoteExecutor::holds_back(const tree::Tree& result) {
  return std::ranges::any_of(result.entries(), [&](const auto& entry) {
    const auto& file = entry.second.content.digest;
    return result_holding(file) && !store_.has(file);
  });
}

}  // namespace rootsmith::execute
