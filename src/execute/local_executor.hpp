#pragma once

#include <mutex>
#include <thread>

#include "execute/executor.hpp"
#include "store/store.hpp"

namespace rootsmith::execute {

// Throws unless the command is for this kind of machine.
void require_platform(const action::Command& command);

// Runs commands on this machine, in bubblewrap. The sandbox of one that fails is kept in the store,
// with a script that opens a shell in it.
class LocalExecutor : public Executor {
 public:
  explicit LocalExecutor(store::Store& store) : store_(store) {}

  void require_working() override;
  tree::Tree run(Invocation invocation) override;
  Strings weaknesses(const action::Command& command) override;

 private:
  store::Store& store_;
  std::mutex mutex_;
  // Each removes the sandbox of a finished command.
  std::vector<std::jthread> removers_;
};

}  // namespace rootsmith::execute
