#pragma once

#include <mutex>

#include "execute/local_executor.hpp"
#include "execute/remote_client.hpp"

namespace rootsmith::execute {

// Runs commands on a remote-execution service, but for those that would not be exact there.
// While it lives, a result's files stay on the server until one of them is read from the store.
class RemoteExecutor : public Executor {
 public:
  RemoteExecutor(store::RemoteServer server, store::Store& store, bool uses_cache);
  ~RemoteExecutor() override;

  void require_working() override;
  tree::Tree run(Invocation invocation) override;
  bool runs_elsewhere(const action::Command& command) override { return reason_to_stay(command).empty(); }
  Strings weaknesses(const action::Command& command) override {
    return runs_elsewhere(command) ? Strings() : here_.weaknesses(command);
  }
  bool holds_back(const tree::Tree& result) override;

  // Why it has to run on this machine. Empty if it need not.
  std::string reason_to_stay(const action::Command& command);

 private:
  void note_left(const tree::Tree& result);
  std::optional<Digest> result_holding(const Digest& file);

  store::Store& store_;
  // In seconds. The first question to a worker finds what the server allows.
  unsigned timeout_;
  RemoteClient client_;
  LocalExecutor here_;
  bool uses_cache_;

  std::mutex asking_;
  tree::Tree programs_;
  // What the workers cannot do, and why.
  std::optional<std::map<std::string, std::string>> lacks_;

  std::mutex mutex_;
  // For each file that is still on the server, the result that holds it.
  std::map<Digest, Digest> left_;
};

}  // namespace rootsmith::execute
