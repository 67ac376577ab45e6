#include "execute/scheduler.hpp"

#include <fmt/format.h>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <thread>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/parallel.hpp"
#include "execute/forecast.hpp"
#include "execute/guesses.hpp"
#include "execute/job_server.hpp"
#include "execute/sharing.hpp"
#include "execute/weakness.hpp"
#include "tree/difference.hpp"

namespace rootsmith::execute {
namespace {

// Threads beyond the job count, which fetch while the others compute.
constexpr unsigned fetching_threads = 8;

class Scheduler {
 public:
  Scheduler(const std::vector<StepPtr>& targets, store::Store& store, Executor& executor,
            const RunOptions& options)
      : store_(store), executor_(executor), options_(options), jobs_(options.jobs) {
    if (!options.afresh) (options.rebuild ? to_compare_ : imported_) = imported_results(targets, store);
    for (const auto* step : options.afresh_steps) imported_.erase(step);
    if (options.rebuild) {
      for (const auto* step : in_order(targets, to_compare_)) {
        if (!to_compare_.contains(step)) not_in_shared_cache_.insert(step);
      }
    }
    const auto steps = in_order(targets, imported_);
    for (const auto* step : steps) {
      if (imported_.contains(step)) {
        ready_.push_back(step);
        continue;
      }
      missing_inputs_[step] = step->action.inputs.size() + step->after.size();
      for (const auto& check : step->after) users_[check.get()].push_back(step);
      for (const auto& [name, input] : step->action.inputs) users_[input.get()].push_back(step);
      if (missing_inputs_[step] == 0) ready_.push_back(step);
    }
    put_longest_ways_first(steps);
    if (options.jobs > 1 && !options.rebuild && !options.afresh) guesses_ = guesses_in(targets, imported_);
  }

  Outcome run() {
    const unsigned threads = options_.jobs + fetching_threads;
    parallel_for(threads, threads, [this](std::size_t) { work(); });
    check_interrupt();
    if (damage_) std::rethrow_exception(damage_);
    return std::move(outcome_);
  }

 private:
  // Starts first the steps with the longest chain of commands after them. A step that only a late command
  // needs, such as the trial's emulator, can then use a core that an earlier command leaves idle.
  void put_longest_ways_first(const std::vector<const Step*>& steps) {
    std::map<const Step*, int> commands_after;
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
      auto& most = commands_after[*step];
      for (const auto* user : users_[*step])
        most = std::max(most, commands_after[user] + (user->command() != nullptr ? 1 : 0));
    }
    std::ranges::stable_sort(ready_, std::greater(), [&](const Step* step) { return commands_after[step]; });
  }

  void work() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return !ready_.empty() || active_ == 0 || stopping_; });
      if (ready_.empty() || stopping_) return;
      const auto& step = *ready_.front();
      ready_.pop_front();
      const auto inputs = known_inputs(step, outcome_.results).value_or(action::InputDigests());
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
    for (const auto& [name, input] : step.action.inputs) {
      if (outcome_.inexact.contains(input.get())) outcome_.inexact.insert(&step);
    }
    for (const auto* user : users_[&step]) {
      if (--missing_inputs_[user] == 0) ready_.push_front(user);
    }
  }

  std::optional<Digest> attempt(const Step& step, const action::InputDigests& inputs) {
    const bool is_command = step.command() != nullptr;
    try {
      if (imported_.contains(&step)) return imported_.at(&step);
      const auto known = result_without_work(step, inputs);
      return known ? known : result_of(step, inputs);
    } catch (const Interrupted&) {
      stopping_ = true;
    } catch (const store::DamagedStore&) {
      const std::lock_guard lock(mutex_);
      damage_ = std::current_exception();
      stopping_ = true;
    } catch (const std::exception& error) {
      const std::lock_guard lock(mutex_);
      // A dead mirror fails every package of a group, and one such message is enough.
      if (!stopping_ || step.group.empty())
        progress::report_error(step.name + ": " + rootsmith::describe(error));
      outcome_.failures[&step] = error.what();
      if (!options_.keep_going && !stopping_.exchange(true) && running_commands_ > (is_command ? 1 : 0)) {
        progress::note("letting the running steps finish, so that their work is kept; Ctrl-C stops them");
      }
    }
    return std::nullopt;
  }

  std::optional<Digest> result_of(const Step& step, const action::InputDigests& inputs) {
    const auto described = describe(step.action, inputs);
    const auto key = action::key_of(described);
    const bool reuse = !options_.rebuild && !options_.afresh && !options_.afresh_steps.contains(&step);
    if (const auto cached = store_.find_result(key); cached && reuse) return cached;
    // Another build may be at this very step.
    const auto alone = store_.lock(key);
    auto earlier = store_.find_result(key);
    const auto weaknesses =
        earlier || step.command() == nullptr ? Strings() : executor_.weaknesses(*step.command());
    const auto other_key = inexact_key(step, key, weaknesses);
    if (!weaknesses.empty()) {
      earlier = store_.find_result(other_key);
      if (earlier && reuse) note_inexact(step, weaknesses);
    }
    if (earlier && reuse) return earlier;

    Performance performance(step, results_needed_by(step), store_, options_.fetch);
    std::optional<JobServer::Slot> slot;
    if (step.command() == nullptr || !executor_.runs_elsewhere(*step.command())) slot.emplace(jobs_);
    if (stopping_) return std::nullopt;
    progress::Task task(step.name);
    const int is_command = step.command() != nullptr ? 1 : 0;
    if (is_command != 0) progress::note("start  " + step.name);
    running_commands_ += is_command;
    auto guesser = guess_during(step);
    auto to_match = earlier;
    // With nothing to compare with, as on a fresh machine, --rebuild runs the command twice.
    if (is_command != 0 && !earlier && not_in_shared_cache_.contains(&step)) {
      to_match = store_.add_tree(Performance(step, results_needed_by(step), store_, options_.fetch)
                                     .run(key, {executor_, jobs_, task, options_.verbose, false}));
    }
    const auto made = performance.run(key, {executor_, jobs_, task, options_.verbose, options_.rebuild});
    running_commands_ -= is_command;
    let_finish(std::move(guesser));
    const auto result = store_.add_tree(made);
    if (to_match && options_.rebuild) require_same(*to_match, result, "a second run gave other bytes");
    if (to_compare_.contains(&step))
      require_same(to_compare_.at(&step), result, "it gave other bytes than the shared cache had");
    const bool is_held_back = executor_.holds_back(made);
    const bool is_exact = performance.weaknesses().empty();
    if (!is_exact) note_inexact(step, performance.weaknesses());
    if (!earlier && !is_held_back) store_.record_result(is_exact ? key : other_key, result);
    remember_action(step, described, store_);
    // Most built-ins only rearrange a tree, which is not worth a line.
    if (step.group.empty() && (is_command != 0 || task.age() >= std::chrono::seconds(1)))
      progress::note(fmt::format("done   {} ({}{})", step.name, task.elapsed(), performance.place()));
    const std::lock_guard lock(mutex_);
    if (!earlier && is_held_back) outcome_.unrecorded[key] = result;
    outcome_.ran.insert(&step);
    return result;
  }

  void note_inexact(const Step& step, const Strings& weaknesses) {
    const std::lock_guard lock(mutex_);
    outcome_.inexact.insert(&step);
    if (!reported_weaknesses_.insert(weaknesses).second) return;
    progress::warn(
        fmt::format("{}: here {}. Such results may differ from other machines', and are not shared",
                    step.name, join(weaknesses, ", and ")));
  }

  std::jthread guess_during(const Step& step) {
    if (!guesses_.contains(&step)) return {};
    const std::lock_guard lock(mutex_);
    return std::jthread([this, &step, known = outcome_.results](const std::stop_token& done) {
      work_on_guesses(guesses_.at(&step), known, store_, done);
    });
  }

  // The next steps need not wait for the guess that is under way.
  void let_finish(std::jthread guesser) {
    if (!guesser.request_stop()) return;
    const std::lock_guard lock(mutex_);
    last_guessers_.push_back(std::move(guesser));
  }

  Results results_needed_by(const Step& step) {
    const std::lock_guard lock(mutex_);
    Results needed;
    const auto add_inputs = [&](const Step& user) {
      for (const auto& [name, input] : user.action.inputs)
        needed[input.get()] = outcome_.results.at(input.get());
    };
    add_inputs(step);
    for (const auto& [name, input] : step.action.inputs) {
      if (input->transient) add_inputs(*input);
    }
    return needed;
  }

  void require_same(const Digest& earlier, const Digest& result, const std::string& complaint) const {
    if (earlier == result) return;
    throw Error(
        complaint + ":\n" + tree::summarize_differences(store_.read_tree(earlier), store_.read_tree(result)),
        "The first result stays in the store.");
  }

  store::Store& store_;
  Executor& executor_;
  const RunOptions& options_;
  JobServer jobs_;
  // Results from a shared cache: taken as they are, or only held against a rebuild.
  Results imported_;
  Results to_compare_;
  // In a rebuild, the steps that none of those results accounts for.
  std::set<const Step*> not_in_shared_cache_;
  std::map<const Step*, std::vector<const Step*>> users_;
  Guesses guesses_;
  std::atomic<bool> stopping_ = false;
  std::atomic<int> running_commands_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<const Step*, std::size_t> missing_inputs_;
  std::deque<const Step*> ready_;
  unsigned active_ = 0;
  Outcome outcome_;
  std::set<Strings> reported_weaknesses_;
  std::exception_ptr damage_;
  std::vector<std::jthread> last_guessers_;
};

bool may_run_commands(const std::vector<StepPtr>& targets, const store::Store& store,
                      const RunOptions& options) {
  return std::ranges::any_of(forecast(targets, store), [&](const Forecast& each) {
    return each.step->command() != nullptr &&
           (options.rebuild || options.afresh || each.state != Forecast::State::cached);
  });
}

// Checking a damaged file also drops it, so that it can be added again.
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
    if (const auto known = result_without_work(*step, *inputs)) {
      results[step] = *known;
      if (!step->transient) is_whole(*known, store);
      continue;
    }
    auto key = action::key_of(describe(step->action, *inputs));
    if (!store.find_result(key)) key = inexact_key_here(*step, key).value_or(key);
    const auto result = store.find_result(key);
    if (!result) continue;
    results[step] = *result;
    if (!is_whole(*result, store)) store.forget_result(key);
  }
}

void record_fetched(const std::vector<StepPtr>& targets, const Outcome& outcome, store::Store& store,
                    Executor& executor) {
  std::set<Digest> left;
  for (const auto& [key, result] : outcome.unrecorded) {
    if (executor.holds_back(store.read_tree(result))) {
      left.insert(result);
    } else {
      store.record_result(key, result);
    }
  }
  if (left.empty()) return;
  // A step's key needs the results of its inputs, and some of those stay on the server. So record the
  // finished steps under their recipe keys, which need none.
  for (const auto& [step, key] : recipe_keys(targets)) {
    const auto made = outcome.results.find(step);
    if (made == outcome.results.end() || outcome.inexact.contains(step)) continue;
    if (!left.contains(made->second) && worth_sharing(*step, targets)) store.record_result(key, made->second);
  }
}

Outcome run_steps(const std::vector<StepPtr>& targets, store::Store& store, Executor& executor,
                  const RunOptions& options) {
  // Check the sandbox before any download, rather than minutes into the build.
  if (may_run_commands(targets, store, options)) executor.require_working();
  return Scheduler(targets, store, executor, options).run();
}

}  // namespace rootsmith::execute
