#include "steps/scheduler.hpp"

#include <fmt/format.h>

#include <atomic>
#include <condition_variable>
#include <deque>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "sandbox/probe.hpp"
#include "steps/job_server.hpp"
#include "steps/plan.hpp"
#include "steps/sharing.hpp"
#include "tree/difference.hpp"

namespace rootsmith::steps {
namespace {

// Threads beyond the job count, which fetch while the others compute.
constexpr unsigned fetching_threads = 8;

class Scheduler {
 public:
  Scheduler(const std::vector<StepPtr>& targets, store::Store& store, const RunOptions& options)
      : store_(store), options_(options), jobs_(options.jobs) {
    if (!options.rebuild && !options.afresh) imported_ = imported_results(targets, store);
    for (const auto* step : in_order(targets, imported_)) {
      if (imported_.contains(step)) {
        ready_.push_back(step);
        continue;
      }
      missing_inputs_[step] = step->inputs.size() + step->after.size();
      for (const auto& check : step->after) users_[check.get()].push_back(step);
      for (const auto& [name, input] : step->inputs) users_[input.get()].push_back(step);
      if (missing_inputs_[step] == 0) ready_.push_back(step);
    }
  }

  Outcome run() {
    const unsigned threads = options_.jobs + fetching_threads;
    parallel_for(threads, threads, [this](std::size_t) { work(); });
    check_interrupt();
    if (damage_) std::rethrow_exception(damage_);
    return std::move(outcome_);
  }

 private:
  void work() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return !ready_.empty() || active_ == 0 || stopping_; });
      if (ready_.empty() || stopping_) return;
      const auto& step = *ready_.front();
      ready_.pop_front();
      const auto inputs = known_inputs(step, outcome_.results).value_or(std::map<std::string, Digest>());
      ++active_;
      lock.unlock();
      const auto result = attempt(step, inputs);
      lock.lock();
      --active_;
      if (result) release_users(step, *result);
      changed_.notify_all();
    }
  }

  void release_users(const Step& step, const Digest& result) {
    outcome_.results[&step] = result;
    for (const auto* user : users_[&step]) {
      if (--missing_inputs_[user] == 0) ready_.push_front(user);
    }
  }

  std::optional<Digest> attempt(const Step& step, const std::map<std::string, Digest>& inputs) {
    try {
      if (imported_.contains(&step)) return imported_.at(&step);
      return step.constant ? step.constant : result_of(step, inputs);
    } catch (const Interrupted&) {
      stopping_ = true;
    } catch (const store::DamagedStore&) {
      const std::lock_guard lock(mutex_);
      damage_ = std::current_exception();
      stopping_ = true;
    } catch (const std::exception& error) {
      const std::lock_guard lock(mutex_);
      // Once stopping, the packages that one dead mirror fails would each say the same.
      if (!stopping_ || step.group.empty()) progress::report_error(step.name + ": " + describe(error));
      outcome_.failures[&step] = error.what();
      if (!options_.keep_going && !stopping_.exchange(true) && running_commands_ > (step.sandboxed ? 1 : 0)) {
        progress::note("letting the running steps finish, so that their work is kept; Ctrl-C stops them");
      }
    }
    return std::nullopt;
  }

  std::optional<Digest> result_of(const Step& step, const std::map<std::string, Digest>& inputs) {
    const auto action = describe_action(step, inputs);
    const auto key = key_of(action);
    const bool reuse = !options_.rebuild && !options_.afresh;
    if (const auto cached = store_.find_result(key); cached && reuse) return cached;
    // Another build may be at this very step.
    const auto alone = store_.lock(key);
    const auto earlier = store_.find_result(key);
    if (earlier && reuse) return earlier;

    std::vector<fs::path> downloads;
    for (const auto& download : step.downloads) downloads.push_back(options_.fetch(download));
    const JobServer::Slot slot(jobs_);
    if (stopping_) return std::nullopt;
    progress::Task task(step.name);
    if (step.sandboxed) progress::note("start  " + step.name);
    running_commands_ += int{step.sandboxed};
    Context context{store_, step, key, inputs, downloads, jobs_, task};
    const auto made = step.run(context);
    running_commands_ -= int{step.sandboxed};
    const auto result = store_.add_tree(made);
    if (earlier && *earlier != result && !options_.afresh) {
      throw Error(
          "a second run gave other bytes:\n" + tree::summarize_differences(store_.read_tree(*earlier), made),
          "The first result stays in the store.");
    }
    if (!earlier) store_.record_result(key, result);
    remember_action(step, action, store_);
    if (step.group.empty()) progress::note(fmt::format("done   {} ({})", step.name, task.elapsed()));
    const std::lock_guard lock(mutex_);
    ++outcome_.steps_run;
    return result;
  }

  store::Store& store_;
  const RunOptions& options_;
  JobServer jobs_;
  Results imported_;
  std::map<const Step*, std::vector<const Step*>> users_;
  std::atomic<bool> stopping_ = false;
  std::atomic<int> running_commands_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<const Step*, std::size_t> missing_inputs_;
  std::deque<const Step*> ready_;
  unsigned active_ = 0;
  Outcome outcome_;
  std::exception_ptr damage_;
};

// Before any download, rather than minutes into the build.
void check_sandbox_if_needed(const std::vector<StepPtr>& targets, const store::Store& store, bool rebuild) {
  for (const auto& planned : plan(targets, store)) {
    if (planned.step->sandboxed && (rebuild || planned.state != Planned::State::cached)) {
      return sandbox::require_working();
    }
  }
}

bool is_whole(const Digest& result, const store::Store& store) {
  bool whole = true;
  const auto intact = [&](const Digest& digest) {
    try {
      store.verify(digest);
    } catch (const store::DamagedStore&) {
      whole = false;
    }
    return whole;
  };
  if (!intact(result)) return false;
  const auto held = store.read_tree(result);
  for (const auto& [path, entry] : held.entries()) {
    if (entry.kind == tree::Kind::file) intact(entry.content.digest);
  }
  return whole;
}

}  // namespace

void forget_damaged_results(const std::vector<StepPtr>& targets, store::Store& store) {
  auto results = imported_results(targets, store);
  const auto keys = recipe_keys(targets);
  for (const auto& [step, result] : results) {
    if (!is_whole(result, store)) store.forget_result(keys.at(step));
  }
  for (const auto* step : in_order(targets)) {
    const auto inputs = known_inputs(*step, results);
    if (!inputs) continue;
    const auto key = key_of(describe_action(*step, *inputs));
    const auto result = step->constant ? step->constant : store.find_result(key);
    if (!result) continue;
    results[step] = *result;
    if (!is_whole(*result, store)) store.forget_result(key);
  }
}

Outcome run_steps(const std::vector<StepPtr>& targets, store::Store& store, const RunOptions& options) {
  check_sandbox_if_needed(targets, store, options.rebuild || options.afresh);
  return Scheduler(targets, store, options).run();
}

}  // namespace rootsmith::steps
