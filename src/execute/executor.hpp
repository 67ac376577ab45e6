#pragma once

#include "action/action.hpp"
#include "base/error.hpp"
#include "execute/job_server.hpp"
#include "store/transient_contents.hpp"

namespace rootsmith::execute {

// A command with its inputs at hand.
struct Invocation {
  // Its environment_input has been merged into its environment already.
  action::Command command;
  std::map<std::string, tree::Tree> inputs;
  // Where the inputs' files are.
  store::TransientContents& contents;
  Digest key;
  // The descriptor that takes its output.
  int log = -1;
  // To be called several times a second while it runs.
  std::function<void()> tick;
  // A command that runs on this machine holds one of these jobs, and may take more.
  JobServer& jobs;
  // Set for a second run. What the sandbox cannot fix is then made to differ, so that a dependence on it
  // shows.
  bool vary = false;
  // Called with a word such as "remote" if the command ran on another machine.
  std::function<void(const std::string&)> report_place;
  // See action::Step::is_test.
  bool is_test = false;
  // Called with the sandbox's weaknesses, if they may have changed the result.
  std::function<void(const Strings&)> report_weaknesses;
};

// The command's status was not 0, or it was stopped. The remedy says how to look into it.
class CommandFailed : public Error {
 public:
  CommandFailed(int exit_status, std::string remedy)
      : Error("failed with status " + std::to_string(exit_status), std::move(remedy)), status(exit_status) {}
  CommandFailed(std::string cause, std::string remedy) : Error(std::move(cause), std::move(remedy)) {}

  int status = 1;
};

// Runs commands. Called from several threads.
class Executor {
 public:
  virtual ~Executor() = default;

  // Throws if no command could run. Called before anything is fetched.
  virtual void require_working() = 0;
  // The result's files can be read from the store.
  virtual tree::Tree run(Invocation invocation) = 0;
  // What its sandbox would lack for the command. See weakness.hpp.
  virtual Strings weaknesses(const action::Command&) { return {}; }
  // A command that runs on another machine takes none of this machine's jobs.
  virtual bool runs_elsewhere(const action::Command&) { return false; }
  // Whether some of the files will reach the store only if they are read while this executor lives.
  virtual bool holds_back(const tree::Tree&) { return false; }
};

}  // namespace rootsmith::execute
