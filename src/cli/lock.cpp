#include <iostream>

#include "base/progress.hpp"
#include "cli/open_store.hpp"
#include "lock/changes.hpp"
#include "packages/locking.hpp"

namespace rootsmith::cli {
namespace {

// Returns what moved, as Markdown.
std::string relock(const spec::Spec& spec, const packages::Update& update, const Globals& globals) {
  const auto file = packages::lock_path(spec);
  const bool existed = fs::exists(file);
  OpenStore open(globals);
  const auto [before, after] = packages::write_lock(spec, update, open.store, open.downloads);
  progress::note(existed && before == after ? file.string() + " is up to date" : "wrote " + file.string());
  return lock::describe_changes(before, after);
}

}  // namespace

void define_lock(Command& command) {
  struct Arguments {
    std::string spec;
    Strings names;
    bool update = false;
    bool check = false;
  };
  auto& arguments = command.arguments<Arguments>();
  command.spec(arguments.spec);
  command.option(
      "--update", arguments.names, arguments.update,
      "Move these packages or sections to their newest versions; with no name, all but the build root");
  command.flag("--check", arguments.check, "Write nothing, and fail if the lock is missing or stale");
  command.run = [&arguments](const Globals& globals) {
    if (arguments.check && arguments.update) throw UsageError("--check and --update exclude each other");
    const auto specs = spec::load_all_named(arguments.spec);
    for (const auto& spec : specs) {
      if (arguments.check) {
        packages::read_current_lock(spec);
        progress::note(packages::lock_path(spec).string() + " is up to date");
      } else {
        const auto changes =
            relock(spec, {arguments.update && arguments.names.empty(), arguments.names}, globals);
        if (specs.size() > 1 && !changes.empty()) std::cout << "\n### " << spec.name << "\n\n";
        std::cout << changes << std::flush;
      }
    }
    return 0;
  };
}

}  // namespace rootsmith::cli
