#include <catch2/catch.hpp>

#include <atomic>
#include <latch>
#include <thread>

#include "builtins/builtin.hpp"
#include "execute/forecast.hpp"
#include "execute/log.hpp"
#include "execute/scheduler.hpp"

namespace rootsmith::execute {
namespace {

// An executor whose commands are functions of the test.
struct FakeSteps : Executor {
  TempDir folder;
  store::Store store{folder.path()};
  std::atomic<int> runs = 0;
  std::map<std::string, std::function<std::string()>> programs;
  std::function<void(const Invocation&)> watch = [](const auto&) {};

  // Its result is one file, which holds what `work` returns.
  StepPtr step(const std::string& name, const std::string& flags, const std::function<std::string()>& work,
               const StepPtr& input = nullptr) {
    programs[name] = work;
    Step made{.name = name,
              .group = "quiet",
              .action = {action::Command{.arguments = {name}, .environment = {{"FLAGS", flags}}}}};
    if (input) made.action.inputs["input"] = input;
    return std::make_shared<const Step>(made);
  }

  void require_working() override {}
  tree::Tree run(Invocation invocation) override {
    ++runs;
    watch(invocation);
    tree::Tree tree;
    tree.put("file", tree::Entry::file(store.add_text(programs.at(invocation.command.arguments.at(0))())));
    return tree;
  }

  Outcome run(const std::vector<StepPtr>& targets, const RunOptions& options) {
    return run_steps(targets, store, *this, options);
  }
};

std::string same_text() { return "same"; }

TEST_CASE_METHOD(FakeSteps, "a right guess is made while a command runs, and a failed one harms nothing") {
  const auto builtin = [](const std::string& name, const Json& parameters,
                          std::map<std::string, StepPtr> inputs) {
    return Step{.name = name, .action = {builtins::make(name, parameters), std::move(inputs)}};
  };
  const auto shared = [](const Step& made) { return std::make_shared<const Step>(made); };
  const auto pack = [&](const StepPtr& files) {
    return builtin("pack", {{"compression", "gzip"}}, {{"files", files}});
  };
  const auto guess = shared(pack(shared(builtin("write", {{"files", {{"file", {{"text", "same"}}}}}}, {}))));
  auto wanted = pack(step("slow", "", [&] {
    while (forecast({guess}, store).back().state != Forecast::State::cached) std::this_thread::yield();
    return same_text();
  }));
  wanted.guesses = {guess, shared(builtin("select", {}, {}))};
  const auto outcome = run({shared(wanted)}, {.jobs = 2});
  CHECK(outcome.failures.empty());
  CHECK(outcome.ran.size() == 1);
}

TEST_CASE_METHOD(FakeSteps, "a step whose input comes out as before does not run again") {
  const auto graph = [&](const char* flags) {
    return std::vector{step("b", "b", same_text, step("a", flags, same_text))};
  };
  CHECK(run(graph("1"), {}).ran.size() == 2);
  CHECK(run(graph("1"), {}).ran.empty());

  const auto changed = graph("2");
  const auto planned = forecast(changed, store);
  CHECK(planned[0].reason == "changed: FLAGS");
  CHECK(planned[1].state == Forecast::State::waiting);
  CHECK(run(changed, {}).ran.size() == 1);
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
  CHECK(run(all, {.jobs = 3}).ran.size() == 12);
  CHECK_FALSE(too_many);
}

TEST_CASE_METHOD(FakeSteps, "builds that share a store run a step once") {
  const std::vector shared{step("a", "a", same_text)};
  {
    std::vector<std::jthread> builds;
    for (int i = 0; i < 4; ++i) builds.emplace_back([&] { run(shared, {}); });
  }
  CHECK(runs == 1);
}

TEST_CASE_METHOD(FakeSteps, "keep-going makes all that does not need the failed step") {
  const auto broken = step("broken", "1", []() -> std::string { throw Error("as planned"); });
  const auto after = step("after", "2", same_text, broken);
  const auto other = step("other", "3", same_text);
  const auto outcome = run({after, other}, {.keep_going = true});
  CHECK(outcome.failures.contains(broken.get()));
  CHECK(outcome.results.size() == 1);
  CHECK(outcome.results.contains(other.get()));
}

TEST_CASE_METHOD(FakeSteps, "rebuild fails a step that gives other bytes, and names the file") {
  const std::vector fickle{step("a", "a", [&] { return std::to_string(runs); })};
  if (GENERATE(true, false)) run(fickle, {});
  CHECK_THAT(run(fickle, {.rebuild = true}).failures.at(fickle[0].get()),
             Catch::Contains("other bytes") && Catch::Contains("file"));
}

TEST_CASE_METHOD(FakeSteps, "rebuild compares with a result from a shared cache, and varies the sandbox") {
  const std::vector pulled{step("b", "b", same_text, step("a", "a", same_text))};
  store.record_result(action::recipe_keys(pulled).at(pulled[0].get()), store.add_tree({}));
  CHECK(run(pulled, {}).ran.empty());
  bool varied = false;
  watch = [&](const Invocation& invocation) { varied = invocation.vary; };
  CHECK_THAT(run(pulled, {.rebuild = true}).failures.at(pulled[0].get()),
             Catch::Contains("than the shared cache had"));
  CHECK(varied);
}

TEST_CASE_METHOD(FakeSteps, "a transient input reaches its command, and stays out of the store") {
  const auto graph = [&](const std::string& text) {
    const Step large{.name = "large",
                     .action = {builtins::make("write", {{"files", {{"f", {{"text", text}}}}}})},
                     .transient = true};
    return std::vector{step("a", "a", same_text, std::make_shared<const Step>(large))};
  };
  std::string seen;
  watch = [&](const Invocation& invocation) {
    seen += invocation.contents.read_text(invocation.inputs.at("input").find("f")->content.digest);
  };
  for (const auto* text : {"one", "one", "two"}) run(graph(text), {});
  CHECK(seen == "onetwo");
  CHECK_FALSE(fs::exists(store.blob_path(sha256("one"))));
}

}  // namespace
}  // namespace rootsmith::execute
