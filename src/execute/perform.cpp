#include "execute/perform.hpp"

#include <fmt/format.h>

#include <csignal>

#include "builtins/builtin.hpp"
#include "execute/log.hpp"
#include "execute/log_excerpt.hpp"

namespace rootsmith::execute {
namespace {

// A program that a signal ends has no chance to say so in the log.
std::string meaning_of_status(int status) {
  static const std::map<int, std::string> signals{
      {SIGILL, "an illegal instruction"},
      {SIGABRT, "aborted"},
      {SIGBUS, "a bus error, as on a full disk"},
      {SIGKILL, "killed, as when memory runs out; try a lower -j"},
      {SIGSEGV, "a segmentation fault"},
      {SIGTERM, "terminated"},
      {SIGXCPU, "over the limit on CPU time"},
      {SIGXFSZ, "over the limit on a file's size"}};
  const auto found = signals.find(status - 128);
  return found != signals.end() ? " (" + found->second + ")" : "";
}

}  // namespace

action::Command bind_environment(action::Command command, const std::map<std::string, tree::Tree>& inputs,
                                 const tree::Contents& contents) {
  if (const auto input = std::exchange(command.environment_input, ""); !input.empty()) {
    const auto text = contents.read_text(inputs.at(input).entries().at("environment").content.digest);
    command.environment.merge(Json::parse(text).get<std::map<std::string, std::string>>());
  }
  return command;
}

Performance::Performance(const action::Step& step, action::Results results, store::Store& store,
                         const Fetch& fetch)
    : step_(step), results_(std::move(results)), store_(store) {
  downloads_[&step];
  for (const auto& [name, input] : step.action.inputs) {
    if (input->transient) downloads_[input.get()];
  }
  for (auto& [needer, files] : downloads_)
    std::ranges::transform(needer->action.downloads, std::back_inserter(files), fetch);
}

tree::Tree Performance::run(const Digest& key, const Means& means) {
  return step_.command() != nullptr ? run_command(key, means)
                                    : run_builtin(step_, store_, means.jobs.count());
}

tree::Tree Performance::run_builtin(const action::Step& step, tree::Contents& contents, unsigned threads) {
  const auto& builtin = std::get<action::Builtin>(step.action.work);
  builtins::Context context{step.name, builtin.parameters, {}, downloads_.at(&step), contents,
                            threads,   store_.scratch()};
  for (const auto& [name, input] : step.action.inputs)
    context.inputs[name] = store_.read_tree(results_.at(input.get()));
  try {
    return builtins::definition_of(builtin).run(context);
  } catch (UsageError& error) {
    if (!step.origin.empty()) error.add_context(step.origin);
    throw;
  }
}

tree::Tree Performance::run_command(const Digest& key, const Means& means) {
  const TempDir transient(store_.scratch());
  store::TransientContents contents(store_, transient.path());
  std::map<std::string, tree::Tree> inputs;
  for (const auto& [name, input] : step_.action.inputs) {
    inputs[name] = input->transient ? run_builtin(*input, contents, means.jobs.count())
                                    : store_.read_tree(results_.at(input.get()));
  }
  auto command = bind_environment(*step_.command(), inputs, store_);
  Log log(step_, key, store_, means.verbose);
  try {
    auto result = means.executor.run({std::move(command), std::move(inputs), contents, key, log.descriptor(),
                                      [&] { log.follow(means.task); }, means.jobs, means.vary,
                                      [&](const std::string& place) { place_ = ", " + place; }, step_.is_test,
                                      [&](const Strings& weaknesses) { weaknesses_ = weaknesses; }});
    log.finish(true);
    return result;
  } catch (const CommandFailed& failure) {
    log.finish(false);
    const auto excerpt = log_excerpt(read_file(log.path()));
    throw Error(fmt::format("{}{}{}\n{}", failure.what(), meaning_of_status(failure.status),
                            step_.origin.empty() ? "" : ", for " + step_.origin,
                            excerpt.empty() ? "  It printed nothing." : excerpt),
                fmt::format("The whole log: {}\n  {}", log.path().string(), failure.remedy()));
  }
}

}  // namespace rootsmith::execute
