#include <fmt/format.h>

#include "build/plan_report.hpp"
#include "cli/build_arguments.hpp"

namespace rootsmith::cli {

void define_plan(Command& command) {
  struct Arguments : BuildArguments {
    Strings specs;
    bool graph = false;
  };
  auto& arguments = command.arguments<Arguments>();
  command.specs(arguments.specs);
  arguments.define_only(command);
  arguments.define_release_version(command);
  arguments.define_locked(command);
  arguments.define_services(command);
  command.flag("--json", arguments.json, "Print every step, and a job matrix for CI, as JSON");
  command.flag("--graph", arguments.graph, "Print every action, with all that is hashed, as JSON");
  command.run = [&arguments](const Globals& globals) {
    auto open = arguments.open(globals);
    execute::SharedCache shared(arguments.options.shared, open.store, open.downloads);
    std::optional<execute::RemoteExecutor> remote;
    if (arguments.options.remote) remote.emplace(*arguments.options.remote, open.store, true);
    const build::Services services{shared, remote ? &*remote : nullptr};
    auto jobs = build::prepare_jobs(arguments.specs, arguments.policy(), open.store, open.downloads);
    build::set_release_version(jobs, arguments.release_version);
    const auto builds = build::plan_jobs(jobs, arguments.kinds(), open.store);
    fmt::print("{}", arguments.graph  ? pretty(build::graph_report(builds))
                     : arguments.json ? pretty(build::plan_json(builds, services, open.store))
                                      : build::plan_text(builds, services, open.store));
    return 0;
  };
}

}  // namespace rootsmith::cli
