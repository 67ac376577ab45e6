#include <iostream>

#include "base/progress.hpp"
#include "build/clashes.hpp"
#include "cli/open_store.hpp"
#include "lock/changes.hpp"
#include "packages/locking.hpp"

namespace rootsmith::cli {
namespace {

// This and find_outdated return the lock's changes, as Markdown.
std::string update_lock(const spec::Spec& spec, const packages::Update& update, OpenStore& open) {
  const auto file = packages::lock_path(spec);
  const bool existed = fs::exists(file);
  const auto [before, after] = packages::write_lock(spec, update, open.store, open.downloads);
  progress::note(existed && before == after ? file.string() + " is up to date" : "wrote " + file.string());
  return lock::describe_changes(before, after);
}

std::string find_outdated(const spec::Spec& spec, const packages::Update& update, OpenStore& open) {
  const auto [before, after] = packages::relock(spec, update, open.store, open.downloads);
  auto changes = lock::describe_changes(before, after);
  progress::note(packages::lock_path(spec).string() + (changes.empty() ? " is up to date" : " is outdated"));
  return changes;
}

}  // namespace

void define_lock(Command& command) {
  struct Arguments {
    Strings specs;
    Strings names;
    bool update = false;
    bool check = false;
    bool outdated = false;
  };
  auto& arguments = command.arguments<Arguments>();
  command.specs(arguments.specs);
  command.option("--update", arguments.names, arguments.update,
                 "Move these packages or sections to their newest versions; with no name, all but the tools "
                 "that steps run with");
  command.flag("--check", arguments.check, "Write nothing, and fail if the lock is missing or stale");
  command.flag("--outdated", arguments.outdated,
               "Write nothing, say what --update would move, and fail if any");
  command.run = [&arguments](const Globals& globals) {
    if (arguments.check && (arguments.update || arguments.outdated))
      throw UsageError("--check and --update exclude each other, as do --check and --outdated");
    const auto specs = build::load_with_own_locks(arguments.specs);
    const packages::Update update{(arguments.update || arguments.outdated) && arguments.names.empty(),
                                  arguments.names};
    bool has_changes = false;
    for (const auto& spec : specs) {
      if (arguments.check) {
        packages::read_current_lock(spec);
        progress::note(packages::lock_path(spec).string() + " is up to date");
        continue;
      }
      OpenStore open(globals);
      const auto changes = (arguments.outdated ? find_outdated : update_lock)(spec, update, open);
      if (specs.size() > 1 && !changes.empty()) std::cout << "\n### " << spec.name << "\n\n";
      std::cout << changes << std::flush;
      has_changes |= !changes.empty();
    }
    return arguments.outdated && has_changes ? 1 : 0;
  };
}

}  // namespace rootsmith::cli
