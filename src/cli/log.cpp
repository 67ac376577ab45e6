#include <fmt/format.h>

#include "build/logs.hpp"
#include "cli/build_arguments.hpp"

namespace rootsmith::cli {
namespace {

void print_log(const build::StepLog& found) {
  progress::note(found.step + ": " + found.log.state);
  stream_file(found.log.path, [](std::string_view piece) { fmt::print("{}", piece); });
}

}  // namespace

void define_log(Command& command) {
  struct Arguments {
    std::string spec;
    std::string step;
  };
  auto& arguments = command.arguments<Arguments>();
  command.spec(arguments.spec);
  command.option("STEP", arguments.step,
                 "A step's name, or a part of it. With none: those that failed, or else a list");
  command.run = [&arguments](const Globals& globals) {
    OpenStore open(globals);
    const auto jobs =
        build::prepare_jobs({arguments.spec}, packages::LockPolicy::locked, open.store, open.downloads);
    const auto builds = build::plan_jobs(jobs, {}, open.store);
    if (!arguments.step.empty()) {
      print_log(build::log_named(builds, arguments.step, open.store));
      return 0;
    }
    std::vector<Strings> rows;
    bool failed = false;
    for (const auto& found : build::find_logs(builds, open.store)) {
      rows.push_back({found.log.state, found.step});
      if (found.log.state != "failed") continue;
      print_log(found);
      failed = true;
    }
    if (rows.empty())
      throw Error(arguments.spec + ": the store has no log of its steps",
                  "Build it first. Only steps that run a command have a log.");
    if (!failed) fmt::print("{}", format_table(rows));
    return 0;
  };
}

}  // namespace rootsmith::cli
