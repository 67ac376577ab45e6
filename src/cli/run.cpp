#include "build/run.hpp"

#include <iostream>

#include "base/interrupt.hpp"
#include "base/progress.hpp"
#include "cli/build_arguments.hpp"

namespace rootsmith::cli {
namespace {

// NAME=VALUE, or NAME alone for the caller's value.
Environment parse_variables(const Strings& words) {
  Environment variables;
  for (const auto& word : words) {
    const auto equals = word.find('=');
    if (equals == 0 || word.empty()) throw UsageError("--env " + word + ": expected NAME=VALUE");
    variables[word.substr(0, equals)] =
        equals == word.npos ? environment(word).value_or("") : word.substr(equals + 1);
  }
  return variables;
}

sandbox::Mount parse_mount(std::string word) {
  const bool read_only = word.ends_with(":ro");
  if (read_only) word.resize(word.size() - 3);
  const auto colon = word.rfind(":/");
  if (colon == word.npos || colon + 2 == word.size()) {
    throw UsageError("--mount " + word +
                     ": expected HOST_PATH:/PATH_IN_IMAGE, with :ro after it for read-only");
  }
  const fs::path source = word.substr(0, colon);
  if (!fs::exists(source)) throw UsageError("--mount " + word + ": there is no " + source.string());
  return {fs::absolute(source), word.substr(colon + 1), !read_only};
}

int run_in_each(const std::vector<build::Job>& jobs, const build::RunRequest& request,
                const build::BuildOptions& options, OpenStore& open) {
  std::vector<Strings> rows{{"NAME", "RESULT"}};
  bool passed = true;
  for (const auto& job : jobs) {
    progress::note("in " + job.spec.name + ":");
    std::string result;
    try {
      const int status = build::run_in_image(job, request, options, open.store, open.downloads);
      result = status == 0 ? "ok" : "exit status " + std::to_string(status);
    } catch (const Error& error) {
      check_interrupt();
      progress::note(describe(error));
      result = "could not start";
    }
    passed &= result == "ok";
    rows.push_back({job.spec.name, result});
  }
  std::cout << format_table(rows);
  return passed ? 0 : 1;
}

}  // namespace

void define_run(Command& command) {
  struct Arguments : BuildArguments {
    std::string spec;
    Strings variables;
    Strings mounts;
    build::RunRequest request;
  };
  auto& arguments = command.arguments<Arguments>();
  command.spec(arguments.spec);
  command.trailing(arguments.request.command, "After --, the command; a shell if there is none");
  command.option("-e,--env", arguments.variables, "NAME=VALUE, or NAME for your own value; repeatable");
  command.option("--mount", arguments.mounts, "HOST_PATH:/PATH_IN_IMAGE[:ro]; repeatable");
  command.flag("--network", arguments.request.network, "Share the host's network");
  command.flag("--writable", arguments.request.writable,
               "Run in a copy of the image that can be changed, and is thrown away");
  arguments.define_verbose(command);
  command.run = [&arguments](const Globals& globals) {
    arguments.request.environment = parse_variables(arguments.variables);
    for (const auto& mount : arguments.mounts) arguments.request.mounts.push_back(parse_mount(mount));
    OpenStore open(globals);
    const auto jobs = build::prepare_jobs({arguments.spec}, packages::LockPolicy::update_if_needed,
                                          open.store, open.downloads);
    if (jobs.size() == 1)
      return build::run_in_image(jobs[0], arguments.request, arguments.options, open.store, open.downloads);
    if (arguments.request.command.empty())
      throw UsageError("a shell opens in only one image",
                       "Give a command, or name a row: " + jobs[0].spec.address);
    return run_in_each(jobs, arguments.request, arguments.options, open);
  };
}

}  // namespace rootsmith::cli
