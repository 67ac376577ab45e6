#include <fmt/format.h>

#include "build/install.hpp"
#include "cli/build_arguments.hpp"

namespace rootsmith::cli {

void define_install(Command& command) {
  struct Arguments : BuildArguments {
    std::string spec;
    std::string folder;
  };
  auto& arguments = command.arguments<Arguments>();
  command.spec(arguments.spec);
  command.required("DIR", arguments.folder, "Where the toolchain goes");
  arguments.define_locked(command);
  arguments.define_offline(command);
  arguments.define_running(command);
  arguments.define_cache_to(command);
  command.run = [&arguments](const Globals& globals) {
    auto open = arguments.open(globals);
    const auto jobs = build::prepare_jobs({spec::load_named(arguments.spec).address}, arguments.policy(),
                                          open.store, open.downloads);
    build::install(jobs.at(0), arguments.folder, arguments.options, open.store, open.downloads);
    const auto folder = fs::canonical(arguments.folder);
    fmt::print("{}", arguments.json
                         ? pretty({{"version", 1}, {"name", jobs[0].spec.name}, {"folder", folder}})
                         : folder.string() + "\n");
    if (jobs[0].spec.has_compiler())
      progress::note("To use it: source " + shell_quote((fs::path(arguments.folder) / "activate").string()));
    return 0;
  };
}

}  // namespace rootsmith::cli
