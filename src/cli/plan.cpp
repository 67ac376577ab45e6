#include <fmt/format.h>

#include "cli/build_arguments.hpp"
#include "release/plan_report.hpp"

namespace rootsmith::cli {

void define_plan(Command& command) {
  struct Arguments : BuildArguments {
    Strings specs;
  };
  auto& arguments = command.arguments<Arguments>();
  command.required("SPEC", arguments.specs, "Paths, or names of shipped specs");
  arguments.define_only(command);
  arguments.define_locked(command);
  arguments.define_shared_cache(command);
  command.flag("--json", arguments.json, "Print every step, and a job matrix for CI, as JSON");
  command.run = [&arguments](const Globals& globals) {
    auto open = arguments.open(globals);
    release::SharedCache shared(arguments.options.shared, open.store, open.downloads);
    const auto jobs = release::prepare_jobs(arguments.specs, arguments.policy(), open.store, open.downloads);
    const auto graphs = release::make_graphs(jobs, arguments.kinds(), open.store);
    fmt::print("{}", arguments.json ? pretty(release::plan_json(graphs, shared, open.store))
                                    : release::plan_text(graphs, shared, open.store));
    return 0;
  };
}

}  // namespace rootsmith::cli
