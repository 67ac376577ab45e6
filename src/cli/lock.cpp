#include <iostream>

#include "base/progress.hpp"
#include "cli/open_store.hpp"
#include "lock/changes.hpp"
#include "packages/locking.hpp"

namespace rootsmith::cli {

void define_lock(Command& command) {
  struct Arguments {
    std::string spec;
    Strings names;
    bool update = false;
    bool check = false;
  };
  auto& arguments = command.arguments<Arguments>();
  command.required("SPEC", arguments.spec, "A path, or the name of a shipped spec");
  command.option(
      "--update", arguments.names, arguments.update,
      "Move these packages or sections to their newest versions; with no name, all but the build root");
  command.flag("--check", arguments.check, "Write nothing, and fail if the lock is missing or stale");
  command.run = [&arguments](const Globals& globals) {
    if (arguments.check && arguments.update) throw UsageError("--check and --update exclude each other");
    const auto spec = spec::load(arguments.spec);
    const auto file = packages::lock_path(spec);
    if (arguments.check) {
      packages::read_current_lock(spec);
      progress::note(file.string() + " is up to date");
      return 0;
    }
    const bool existed = fs::exists(file);
    OpenStore open(globals);
    const packages::Update update{arguments.update && arguments.names.empty(), arguments.names};
    const auto [before, after] = packages::write_lock(spec, update, open.store, open.downloads);
    std::cout << lock::describe_changes(before, after) << std::flush;
    progress::note(existed && before == after ? file.string() + " is up to date" : "wrote " + file.string());
    return 0;
  };
}

}  // namespace rootsmith::cli
