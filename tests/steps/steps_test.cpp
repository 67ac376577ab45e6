#include <atomic>
#include <catch2/catch.hpp>
#include <latch>
#include <thread>

#include "base/error.hpp"
#include "steps/logged_run.hpp"
#include "steps/plan.hpp"
#include "steps/scheduler.hpp"

namespace rootsmith::steps {
namespace {

struct FakeSteps {
  TempDir folder;
  store::Store store{folder.path()};
  std::atomic<int> runs = 0;

  // Its result is one file, which holds what `work` returns.
  StepPtr step(const std::string& name, const std::string& definition,
               const std::function<std::string()>& work, const StepPtr& input = nullptr) {
    Step made{.name = name, .group = "quiet", .definition = {{"flags", definition}}};
    if (input) made.inputs["input"] = input;
    made.run = [this, work](Context& context) {
      ++runs;
      tree::Tree tree;
      tree.put("file", tree::Entry::file(context.store.add_text(work())));
      return tree;
    };
    return make_step(made);
  }
};

std::string same_text() { return "same"; }

TEST_CASE_METHOD(FakeSteps, "a step whose input comes out as before does not run again") {
  const auto graph = [&](const char* flags) {
    return std::vector{step("b", "b", same_text, step("a", flags, same_text))};
  };
  CHECK(run_steps(graph("1"), store, {}).steps_run == 2);
  CHECK(run_steps(graph("1"), store, {}).steps_run == 0);

  const auto changed = graph("2");
  const auto planned = plan(changed, store);
  CHECK(planned[0].reason == "changed: flags");
  CHECK(planned[1].state == Planned::State::waiting);
  CHECK(run_steps(changed, store, {}).steps_run == 1);
}

TEST_CASE_METHOD(FakeSteps, "steps run side by side, and never more than the jobs allow") {
  std::latch three_at_once(3);
  std::atomic<int> started = 0;
  std::atomic<int> running = 0;
  std::atomic<bool> too_many = false;
  const auto work = [&] {
    if (++running > 3) too_many = true;
    if (++started <= 3) three_at_once.arrive_and_wait();
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    --running;
    return "";
  };
  std::vector<StepPtr> all;
  for (int i = 0; i < 12; ++i) all.push_back(step("step", std::to_string(i), work));
  CHECK(run_steps(all, store, {.jobs = 3}).steps_run == 12);
  CHECK_FALSE(too_many);
}

TEST_CASE_METHOD(FakeSteps, "builds that share a store run a step once") {
  const std::vector shared{step("a", "a", same_text)};
  {
    std::vector<std::jthread> builds;
    for (int i = 0; i < 4; ++i) builds.emplace_back([&] { run_steps(shared, store, {}); });
  }
  CHECK(runs == 1);
}

TEST_CASE_METHOD(FakeSteps, "keep-going makes all that does not need the failed step") {
  const auto broken = step("broken", "1", []() -> std::string { throw Error("as planned"); });
  const auto after = step("after", "2", same_text, broken);
  const auto other = step("other", "3", same_text);
  const auto outcome = run_steps({after, other}, store, {.keep_going = true});
  CHECK(outcome.failures.contains(broken.get()));
  CHECK(outcome.results.size() == 1);
  CHECK(outcome.results.contains(other.get()));
}

TEST_CASE_METHOD(FakeSteps, "rebuild fails a step that gives other bytes, and names the file") {
  const std::vector fickle{step("a", "a", [&] { return std::to_string(runs); })};
  run_steps(fickle, store, {});
  CHECK_THAT(run_steps(fickle, store, {.rebuild = true}).failures.at(fickle[0].get()),
             Catch::Contains("other bytes") && Catch::Contains("file"));
}

TEST_CASE("the excerpt of a log is the first error, not the noise after it") {
  std::string noise;
  for (int i = 0; i < 100; ++i) noise += "gcc -c other.c\n";
  const auto excerpt =
      log_excerpt(noise + "a.c:1: error: no such type\nmake[1]: *** [a.o] Error 1\nlater\n" + noise);
  CHECK_THAT(excerpt, Catch::Contains("no such type") && Catch::EndsWith("Error 1"));
  CHECK(split(excerpt, '\n').size() == 5);
}

}  // namespace
}  // namespace rootsmith::steps
