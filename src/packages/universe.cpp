#include "packages/universe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>

#include "packages/libsolv.hpp"

namespace rootsmith::packages {
namespace {

using Ids = std::vector<Id>;

// One solve: turns what the spec and the lock ask for into libsolv's jobs.
class Selection {
 public:
  Selection(Pool* pool, const std::map<int, Candidate>& candidates, std::set<Id> pinned, const Pins& pins)
      : pool_(pool),
        candidates_(candidates),
        pinned_(std::move(pinned)),
        providers_(pins.providers),
        pins_may_yield_(pins.inherited) {}

  void want_file(Id id) {
    release_pins_for({id});
    roots_.push_back({id});
  }

  // False if nothing has or provides the name.
  bool want(const Wanted& wanted) {
    const Id name = pool_str2id(pool_, wanted.name.c_str(), 1);
    auto choices = named(name);
    if (!wanted.version.empty() && !choices.empty()) {
      choices = with_version(choices, wanted);
      release_pins_for(choices);
    }
    if (choices.empty() && wanted.version.empty()) choices = providers(name);
    if (!choices.empty()) roots_.push_back(choices);
    return !choices.empty();
  }

  void update(const std::string& name) {
    const Id id = pool_str2id(pool_, name.c_str(), 1);
    std::erase_if(pinned_, [&](Id pin) { return solvable(pin).name == id; });
    auto choices = named(id);
    // --update does not move a package away from a version that the spec names.
    for (const auto& root : roots_) {
      if (solvable(root[0]).name == id) choices = root;
    }
    if (choices.empty()) return;
    newest_.insert(best_of(choices, id));
    pins_may_yield_ = true;
  }

  Ids alone() const {
    Ids chosen;
    for (const auto& root : roots_) chosen.push_back(best_of(root, 0));
    return chosen;
  }

  Ids with_dependencies() const {
    std::string problems;
    if (auto chosen = run(true, problems)) return *chosen;
    std::string problems_without_pins;
    if (run(false, problems_without_pins)) {
      throw Unsolvable("the packages cannot be installed together:" + problems, pin_conflict_remedy);
    }
    throw Unsolvable("the packages cannot be installed together:" + problems_without_pins,
                     "Add the repository that has what is missing, or take a package out.");
  }

 private:
  const Solvable& solvable(Id id) const { return *pool_id2solvable(pool_, id); }

  Ids providers(Id dependency) const {
    Ids ids;
    for (const Id* next = pool_whatprovides_ptr(pool_, dependency); *next != 0; ++next) {
      if (candidates_.contains(*next)) ids.push_back(*next);
    }
    return ids;
  }

  bool was_provider(Id id) const { return providers_.contains(candidates_.at(id).package.name); }

  Ids named(Id name) const {
    auto ids = providers(name);
    std::erase_if(ids, [&](Id id) { return solvable(id).name != name; });
    return ids;
  }

  Ids with_version(const Ids& choices, const Wanted& wanted) const {
    Ids matching;
    std::set<std::string> others;
    for (const Id id : choices) {
      const std::string version = pool_id2str(pool_, solvable(id).evr);
      if (wanted.is_version(version)) matching.push_back(id);
      others.insert(version);
    }
    if (!matching.empty()) return matching;
    throw Error(fmt::format("no repository has version {} of '{}'", wanted.version, wanted.name),
                fmt::format("They have {}.", fmt::join(others, ", ")));
  }

  // The spec asks for another version than is pinned: what is tied to it has to move too.
  void release_pins_for(const Ids& choices) {
    const auto outvoted = [&](Id pin) {
      return solvable(pin).name == solvable(choices[0]).name &&
             std::find(choices.begin(), choices.end(), pin) == choices.end();
    };
    if (std::erase_if(pinned_, outvoted) > 0) pins_may_yield_ = true;
  }

  Id best_of(const Ids& choices, Id name) const {
    const auto merit = [&](Id id) {
      const auto& candidate = candidates_.at(id);
      return std::tuple(!pinned_.contains(id) && !newest_.contains(id), !was_provider(id),
                        solvable(id).name != name, candidate.rank, candidate.package.name.size(),
                        std::string_view(candidate.package.name));
    };
    return *std::min_element(choices.begin(), choices.end(), [&](Id left, Id right) {
      if (solvable(left).name != solvable(right).name ||
          std::get<0>(merit(left)) != std::get<0>(merit(right))) {
        return merit(left) < merit(right);
      }
      return pool_evrcmp(pool_, solvable(left).evr, solvable(right).evr, EVRCMP_COMPARE) > 0;
    });
  }

  // Chooses the pinned provider, or else the first alternative that exists, and prefers a real package to one
  // that only provides the name. Returns 0 if there is no provider.
  Id preferred(Id dependency) const {
    const auto choices = providers(dependency);
    if (choices.empty()) return 0;
    const bool has_pin = std::any_of(choices.begin(), choices.end(),
                                     [&](Id id) { return pinned_.contains(id) || was_provider(id); });
    Id name = dependency;
    while (ISRELDEP(name)) {
      const Reldep relation = *GETRELDEP(pool_, name);
      if (relation.flags == REL_OR && !has_pin) {
        const Id first = preferred(relation.name);
        return first != 0 ? first : preferred(relation.evr);
      }
      name = relation.name;
    }
    return best_of(choices, name);
  }

  // libsolv settles a free choice by the alphabet. This walk finds what apt or yum would take, for
  // libsolv to favour. Choices wait until all that is certain is in, as that may settle them.
  Ids favourites() const {
    Ids order;
    std::set<Id> taken;
    std::deque<Id> certain;
    std::deque<Id> open;
    const auto take = [&](Id id) {
      if (id == 0 || !taken.insert(id).second) return;
      order.push_back(id);
      IdQueue needs;
      solvable_lookup_deparray(pool_id2solvable(pool_, id), SOLVABLE_REQUIRES, &needs, 0);
      for (const Id need : needs) {
        const auto choices = providers(need);
        const auto is_first_name = [&](Id other) {
          return solvable(other).name == solvable(choices[0]).name;
        };
        (std::all_of(choices.begin(), choices.end(), is_first_name) ? certain : open).push_back(need);
      }
    };
    for (const Id id : alone()) take(id);
    while (!certain.empty() || !open.empty()) {
      auto& queue = certain.empty() ? open : certain;
      const Id need = queue.front();
      queue.pop_front();
      const auto choices = providers(need);
      if (std::none_of(choices.begin(), choices.end(), [&](Id id) { return taken.contains(id); }))
        take(preferred(need));
    }
    return order;
  }

  void forbid_other_versions(Id kept, Id flags, IdQueue& jobs) const {
    for (const Id other : named(solvable(kept).name)) {
      if (other != kept) queue_push2(&jobs, SOLVER_ERASE | SOLVER_SOLVABLE | flags, other);
    }
  }

  std::optional<Ids> run(bool with_pins, std::string& problems) const {
    IdQueue jobs;
    for (const auto& root : roots_) {
      IdQueue choices;
      for (const Id id : root) queue_push(&choices, id);
      queue_push2(&jobs, SOLVER_INSTALL | SOLVER_SOLVABLE_ONE_OF, pool_queuetowhatprovides(pool_, &choices));
    }
    if (with_pins) {
      for (const Id id : newest_) forbid_other_versions(id, 0, jobs);
      for (const Id id : pinned_) forbid_other_versions(id, pins_may_yield_ ? SOLVER_WEAK : 0, jobs);
    }
    // A later job counts for more.
    const auto order = favourites();
    for (auto id = order.rbegin(); id != order.rend(); ++id)
      queue_push2(&jobs, SOLVER_FAVOR | SOLVER_SOLVABLE, *id);

    const std::unique_ptr<Solver, void (*)(Solver*)> solver(solver_create(pool_), solver_free);
    solver_set_flag(solver.get(), SOLVER_FLAG_IGNORE_RECOMMENDED, 1);
    const int problem_count = solver_solve(solver.get(), &jobs);
    for (Id problem = 1; problem <= problem_count; ++problem) {
      problems += fmt::format("\n  {}", solver_problem2str(solver.get(), problem));
    }
    if (problem_count > 0) return std::nullopt;
    IdQueue decisions;
    solver_get_decisionqueue(solver.get(), &decisions);
    Ids chosen;
    std::copy_if(decisions.begin(), decisions.end(), std::back_inserter(chosen),
                 [&](Id id) { return candidates_.contains(id); });
    return chosen;
  }

  Pool* pool_;
  const std::map<int, Candidate>& candidates_;
  std::set<Id> pinned_;
  const std::set<std::string>& providers_;
  std::set<Id> newest_;
  // One of each list is installed.
  std::vector<Ids> roots_;
  bool pins_may_yield_;
};

}  // namespace

Universe::Universe(lock::Format format, std::string_view architecture)
    : pool_(make_pool(format == lock::Format::deb ? DISTTYPE_DEB : DISTTYPE_RPM)),
      repo_(repo_create(pool_.get(), "packages")),
      format_(format) {
  pool_setarchpolicy(pool_.get(), std::string(architecture).c_str());
}

int Universe::find_or_add(const Download& download, bool may_add, Context& context) {
  for (const auto& [id, candidate] : candidates_) {
    if (candidate.package.download.sha256 == download.sha256) return id;
  }
  return may_add ? add_file(download, context.downloads.fetch(download)) : 0;
}

std::vector<lock::Package> Universe::solve(const spec::PackageSet& set, const Pins& pins, Context& context) {
  std::set<std::string> names;
  for (const auto& [id, candidate] : candidates_) {
    if (set.essential && candidate.essential) names.insert(candidate.package.name);
  }
  names.insert(set.packages.begin(), set.packages.end());

  std::set<Id> files;
  for (const auto& file : set.files) {
    const auto package = package_from_file_name(file);
    if (package.format != format_)
      throw Error(file.file_name() + " is of another kind than the repositories");
    const Id id = find_or_add(package.download, true, context);
    candidates_.at(id).package.download = package.download;
    files.insert(id);
  }
  std::set<Id> pinned;
  for (const auto& pin : pins.packages) {
    if (pin.format != format_ || pins.updates.contains(pin.name)) continue;
    try {
      if (const Id id = find_or_add(pin.download, pins.outlive_index, context)) pinned.insert(id);
    } catch (const Error& error) {
      if (pins.inherited) continue;
      throw Error(
          fmt::format("the index has dropped the pinned {} {}; {}", pin.name, pin.version, error.what()),
          fmt::format("{}\n  Or move the pin, with 'rootsmith lock SPEC --update'.", error.remedy()));
    }
  }
  finish_loading();
  pool_createwhatprovides(pool_.get());

  Selection selection(pool_.get(), candidates_, pinned, pins);
  for (const Id id : files) selection.want_file(id);
  for (const auto& name : names) {
    if (selection.want(Wanted(name))) continue;
    throw Unsolvable(fmt::format("no repository has a package '{}' for {}", name, set.architecture->name),
                     "Check its spelling, and the repositories and their components.");
  }
  for (const auto& name : set.recommended) selection.want(Wanted(name));
  for (const auto& name : pins.updates) selection.update(name);

  const auto ids = set.dependencies ? selection.with_dependencies() : selection.alone();
  std::vector<lock::Package> chosen;
  for (const Id id : std::set(ids.begin(), ids.end())) {
    const auto& package = chosen.emplace_back(candidates_.at(id).package);
    if (package.download.sha256 == Digest{}) {
      throw Error(fmt::format("the index gives no SHA-256 for {} {}", package.name, package.version),
                  "Pin its file by hash, under 'package_files'.");
    }
  }
  return chosen;
}

}  // namespace rootsmith::packages
