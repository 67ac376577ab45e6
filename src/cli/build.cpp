#include "release/build.hpp"

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "cli/open_store.hpp"

namespace rootsmith::cli {
namespace {

struct BuildArguments {
  Strings specs;
  std::string folder = "out";
  Strings only;
  steps::RunOptions run{.jobs = processor_count()};
  bool locked = false;
  bool offline = false;
  bool json = false;
};

void print_built(const std::vector<release::Built>& all, const BuildArguments& arguments) {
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
  if (all.size() > 1 || arguments.run.keep_going) progress::note(std::string(trim(format_table(table))));
}

}  // namespace

void define_build(Command& command) {
  auto& arguments = command.arguments<BuildArguments>();
  command.required("SPEC", arguments.specs, "Paths, or names of shipped specs");
  command.option("-o,--output", arguments.folder, "The folder for the outputs (out)");
  command.option("--only", arguments.only, "Some of sysroot,toolchain,rootfs,image");
  command.option("-j,--jobs", arguments.run.jobs, "Jobs at once, over all steps (the processor count)");
  command.flag("--locked", arguments.locked, "Refuse a missing or stale lock");
  command.flag("--offline", arguments.offline, "Fetch nothing from the network");
  command.flag("--keep-going", arguments.run.keep_going, "Go on with other specs after a failure");
  command.flag("--rebuild", arguments.run.rebuild, "Run every step again, and fail if its bytes differ");
  command.flag("--json", arguments.json, "Print the results as JSON");
  command.run = [&arguments](const Globals& globals) {
    OpenStore open(globals, arguments.offline);
    const auto policy =
        arguments.locked ? packages::LockPolicy::locked : packages::LockPolicy::update_if_needed;
    const auto jobs = release::prepare_jobs(arguments.specs, policy, open.store, open.downloads);
    const auto built =
        release::build(jobs, {arguments.folder, split(join(arguments.only, ","), ','), arguments.run},
                       open.store, open.downloads);
    print_built(built, arguments);
    return std::all_of(built.begin(), built.end(), [](const auto& each) { return each.failure.empty(); }) ? 0
                                                                                                          : 1;
  };
}

}  // namespace rootsmith::cli
