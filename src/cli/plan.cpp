#include <fmt/format.h>

#include "cli/open_store.hpp"
#include "release/plan_report.hpp"

namespace rootsmith::cli {

void define_plan(Command& command) {
  struct Arguments {
    Strings specs;
    Strings only;
    bool json = false;
  };
  auto& arguments = command.arguments<Arguments>();
  command.required("SPEC", arguments.specs, "Paths, or names of shipped specs");
  command.option("--only", arguments.only, "Some of sysroot,toolchain,rootfs,image");
  command.flag("--json", arguments.json, "Print every step as JSON");
  command.run = [&arguments](const Globals& globals) {
    OpenStore open(globals);
    const auto jobs = release::prepare_jobs(arguments.specs, packages::LockPolicy::update_if_needed,
                                            open.store, open.downloads);
    const auto graphs = release::make_graphs(jobs, split(join(arguments.only, ","), ','), open.store);
    fmt::print("{}", arguments.json ? pretty(release::plan_json(graphs, open.store))
                                    : release::plan_text(graphs, open.store));
    return 0;
  };
}

}  // namespace rootsmith::cli
