#include "build/build.hpp"

#include <fmt/format.h>

#include "cli/build_arguments.hpp"

namespace rootsmith::cli {
namespace {

void print_built(const std::vector<build::Built>& all, const BuildArguments& arguments) {
  Json builds = Json::array();
  std::vector<Strings> table;
  for (const auto& built : all) {
    const Strings files(built.files.begin(), built.files.end());
    builds.push_back(
        {{"name", built.name}, {"ok", built.failure.empty()}, {"failure", built.failure}, {"files", files}});
    table.push_back({built.name, built.failure.empty() ? "ok" : built.failure});
    if (!arguments.json && !files.empty()) fmt::print("{}\n", join(files, "\n"));
  }
  if (arguments.json) fmt::print("{}", pretty({{"version", 1}, {"builds", builds}}));
  std::fflush(stdout);
  if (all.size() > 1 || arguments.options.run.keep_going)
    progress::note(std::string(trim(format_table(table))));
}

}  // namespace

void define_build(Command& command) {
  struct Arguments : BuildArguments {
    Strings specs;
    std::string folder = "out";
  };
  auto& arguments = command.arguments<Arguments>();
  auto& options = arguments.options;
  command.specs(arguments.specs);
  command.option("-o,--output", arguments.folder, "The folder for the outputs (out)");
  arguments.define_only(command);
  arguments.define_release_version(command);
  arguments.define_locked(command);
  arguments.define_offline(command);
  command.flag("--keep-going", options.run.keep_going, "Go on with other specs after a failure");
  command.flag("--rebuild", options.run.rebuild, "Run every step again, and fail if its bytes differ");
  arguments.define_running(command);
  arguments.define_cache_to(command);
  command.run = [&arguments, &options](const Globals& globals) {
    options.folder = arguments.folder;
    options.only = arguments.kinds();
    auto open = arguments.open(globals);
    arguments.require_cache_to_sign();
    auto jobs = build::prepare_jobs(arguments.specs, arguments.policy(), open.store, open.downloads);
    build::set_release_version(jobs, arguments.release_version);
    const auto built = build::build_outputs(jobs, options, open.store, open.downloads);
    print_built(built, arguments);
    return std::all_of(built.begin(), built.end(), [](const auto& each) { return each.failure.empty(); }) ? 0
                                                                                                          : 1;
  };
}

}  // namespace rootsmith::cli
