#pragma once

#include "action/step.hpp"
#include "base/progress.hpp"
#include "execute/executor.hpp"
#include "store/store.hpp"

namespace rootsmith::execute {

using Fetch = std::function<fs::path(const Download&)>;

// The command with its environment_input read in.
action::Command bind_environment(action::Command command, const std::map<std::string, tree::Tree>& inputs,
                                 const tree::Contents& contents);

// One run of a step whose inputs are made.
class Performance {
 public:
  // Fetches what it needs. `results` has those of its inputs, and of a transient input's own.
  Performance(const action::Step& step, action::Results results, store::Store& store, const Fetch& fetch);

  struct Means {
    Executor& executor;
    JobServer& jobs;
    progress::Task& task;
    bool verbose = false;
    bool vary = false;
  };
  tree::Tree run(const Digest& key, const Means& means);
  tree::Tree run_builtin(const action::Step& step, tree::Contents& contents, unsigned threads);
  // Text for the progress line, such as ", remote". Empty if the step ran on this machine.
  const std::string& place() const { return place_; }
  // After a run, the weaknesses of the sandbox that may have changed the result.
  const Strings& weaknesses() const { return weaknesses_; }

 private:
  tree::Tree run_command(const Digest& key, const Means& means);

  const action::Step& step_;
  action::Results results_;
  store::Store& store_;
  std::map<const action::Step*, std::vector<fs::path>> downloads_;
  std::string place_;
  Strings weaknesses_;
};

}  // namespace rootsmith::execute
