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
    const auto spec = spec::load_named(arguments.spec);
    // Check the folder first, so that no lock is written if it is refused.
    const build::InstallFolder place(arguments.folder, spec.own_files);
    auto open = arguments.open(globals);
    arguments.require_cache_to_sign();
    const auto jobs = build::prepare_jobs({spec.address}, arguments.policy(), open.store, open.downloads);
    build::install(jobs.at(0), place, arguments.options, open.store, open.downloads);
    const auto& folder = place.path();
    fmt::print("{}", arguments.json
                         ? pretty({{"version", 1}, {"name", jobs[0].spec.name}, {"folder", folder}})
                         : folder.string() + "\n");
    // Print the folder as it was typed, unless the shell could not use that.
    const auto script = fs::path(arguments.folder) / "activate";
    if (jobs[0].spec.has_compiler())
      progress::note(
          "To use it: source " +
          shell_quote(
              (fs::exists(script) && !arguments.folder.starts_with('-') ? script : folder / "activate")
                  .string()));
    return 0;
  };
}

}  // namespace rootsmith::cli
