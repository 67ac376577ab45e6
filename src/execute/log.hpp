#pragma once

#include "action/step.hpp"
#include "base/progress.hpp"
#include "store/store.hpp"

namespace rootsmith::execute {

// The output of one run of a command, in the store.
class Log {
 public:
  // With `verbose`, its lines are also printed as they come.
  Log(const action::Step& step, const Digest& key, store::Store& store, bool verbose);
  Log(const Log&) = delete;
  ~Log();

  int descriptor() const { return file_.get(); }
  const fs::path& path() const { return path_; }
  // Shows what is new: its last line as the task's status.
  void follow(progress::Task& task);
  void finish(bool passed);

 private:
  void print_new_lines(bool ended);
  void hide_secrets() const;
  void note_state(const char* state);

  const action::Step& step_;
  store::Store& store_;
  fs::path path_;
  Descriptor file_;
  bool verbose_;
  off_t printed_ = 0;
};

struct KeptLog {
  fs::path path;
  // "passed", "failed" or "unfinished".
  std::string state;
};

// Finds the log of the step's run with this key, or else that of the last run of a step with its name.
std::optional<KeptLog> find_log(const action::Step& step, const std::optional<Digest>& key,
                                const store::Store& store);

}  // namespace rootsmith::execute
