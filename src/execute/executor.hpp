#pragma once

#include "action/action.hpp"
#include "base/error.hpp"
#include "execute/job_server.hpp"
#include "tree/tree.hpp"

namespace rootsmith::execute {

// A command with its inputs at hand.
struct Invocation {
  // Its environment is whole: it has no environment_input left.
  action::Command command;
  std::map<std::string, tree::Tree> inputs;
  // Where the inputs' files are.
  const tree::Contents& contents;
  Digest key;
  // The descriptor that takes its output.
  int log = -1;
  // To be called several times a second while it runs.
  std::function<void()> tick;
  // It holds one of these jobs, and may take more.
  JobServer& jobs;
  // It has run before, and is to see differently whatever a sandbox cannot fix.
  bool vary = false;
};

// The command's status was not 0. The remedy says how to look into it.
class CommandFailed : public Error {
 public:
  CommandFailed(int status, std::string remedy)
      : Error("failed with status " + std::to_string(status), std::move(remedy)) {}
};

// Runs commands. Called from several threads.
class Executor {
 public:
  virtual ~Executor() = default;

  // Throws if no command could run. Called before anything is fetched.
  virtual void require_working() = 0;
  // The result's files are in the store.
  virtual tree::Tree run(Invocation invocation) = 0;
};

}  // namespace rootsmith::execute
