#include "packages/locking.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "base/documents.hpp"
#include "base/progress.hpp"
#include "net/url.hpp"
#include "packages/base_image.hpp"
#include "packages/deb/source.hpp"
#include "packages/moving_back.hpp"
#include "packages/section.hpp"

namespace rootsmith::packages {
namespace {

lock::Lock read_if_present(const fs::path& file) {
  auto lock = fs::exists(file) ? lock::parse(read_document(file), file) : lock::Lock{};
  // An older lock may have a token in a query.
  for (auto& item : lock.sections) {
    for (auto& package : item.second.packages)
      package.download.url = net::without_credentials(package.download.url);
  }
  return lock;
}

bool has_package(const lock::Section& section, const std::string& name) {
  return std::any_of(section.packages.begin(), section.packages.end(),
                     [&](const lock::Package& package) { return package.name == name; });
}

bool answers(const lock::Section& section, const spec::PackageSet& set) {
  return section.request == request_digest(set) || (set.superseded && answers(section, *set.superseded));
}

// A pin of the right package stays, though it lacks the patches or the recipe now names a later suite.
bool answers(const lock::Section& section, const spec::Source& source) {
  return (section.request == request_digest(source) && !section.packages.empty()) ||
         (source.may_lack_patches && deb::pins_source(section, source));
}

bool names_version_of(const spec::PackageSet& set, const std::string& package) {
  return std::ranges::any_of(set.packages,
                             [&](const auto& asked) { return asked.starts_with(package + "="); });
}

std::string names_and_versions(const std::vector<lock::Package>& pins) {
  Strings words;
  for (const auto& pin : pins) words.push_back(pin.name + " " + pin.version);
  return join(words, ", ");
}

void warn_of_kept_pins(const std::string& name, const std::vector<lock::Package>& pins) {
  progress::warn(fmt::format("{}: the mirrors offer only older versions of {}, so the lock keeps its own",
                             name, names_and_versions(pins)));
}

Strings stale_sections(const spec::Spec& spec, const lock::Lock& lock) {
  std::map<std::string, bool> is_current;
  for (const auto& [name, set] : spec.package_sets) is_current[name] = set.is_optional;
  for (const auto& [name, source] : spec.sources) is_current[name] = source.is_optional;
  if (spec.base) is_current[base_section] = false;
  for (const auto& [name, section] : lock.sections) {
    if (spec.package_sets.contains(name)) {
      is_current[name] = answers(section, spec.package_sets.at(name));
    } else if (spec.sources.contains(name)) {
      is_current[name] = answers(section, spec.sources.at(name));
    } else {
      is_current[name] = spec.base && name == base_section && section.request == request_digest(*spec.base);
    }
  }
  Strings stale;
  for (const auto& [name, current] : is_current) {
    if (!current) stale.push_back(name);
  }
  return stale;
}

void pass_on_credentials(const spec::Spec& spec, net::Fetcher& fetcher) {
  if (spec.sysroot && spec.sysroot->tarball) fetcher.use_credentials_of(spec.sysroot->tarball->url);
  for (const auto& [name, set] : spec.package_sets) {
    for (const auto& repository : set.repositories) fetcher.use_credentials_of(repository.url);
    for (const auto& file : set.files) fetcher.use_credentials_of(file.url);
  }
  for (const auto& [name, source] : spec.sources) {
    if (source.repository) fetcher.use_credentials_of(source.repository->url);
    if (source.security) fetcher.use_credentials_of(source.security->url);
    if (source.download) fetcher.use_credentials_of(source.download->url);
  }
}

class Locker {
 public:
  Locker(const spec::Spec& spec, const lock::Lock& own, const Update& update, Context context)
      : spec_(spec), own_(own), update_(update), context_(std::move(context)) {
    for (const auto& file : spec.inherited_locks) inherited_.push_back(read_if_present(file));
  }

  lock::Lock run() {
    lock::Lock earlier;
    for (const auto& [name, set] : spec_.package_sets)
      earlier.sections[name] = starting_point(name, request_digest(set));
    for (const auto& [name, source] : spec_.sources)
      earlier.sections[name] = starting_point(name, request_digest(source));
    if (spec_.base)
      earlier.sections[base_section] = starting_point(base_section, request_digest(*spec_.base));
    check_update_names(earlier);

    lock::Lock lock;
    if (spec_.base) {
      lock.sections[base_section] =
          at(spec_.base->where, base_section, [&] { return lock_base(earlier.sections.at(base_section)); });
      base_ = lock.sections[base_section];
      has_base_moved_ = base_ != earlier.sections.at(base_section);
    }
    for (const auto& set : spec_.package_sets) {
      const auto& name = set.first;
      lock.sections[name] =
          at(set.second.where, name, [&] { return lock_set(name, set.second, earlier.sections.at(name)); });
    }
    for (const auto& source : spec_.sources) {
      const auto& name = source.first;
      lock.sections[name] = at(source.second.where, name,
                               [&] { return lock_source(name, source.second, earlier.sections.at(name)); });
    }
    return lock;
  }

 private:
  static lock::Section at(const spec::Location& where, const std::string& name,
                          const std::function<lock::Section()>& work) {
    const progress::Task task("lock " + name);
    try {
      return work();
    } catch (const UsageError&) {
      throw;
    } catch (Error& error) {
      error.add_context(fmt::format("{}:{}: locking {}", where.file.string(), where.line, name));
      throw;
    }
  }

  // The lock's own section; else an inherited one that answers the same request, under whatever name
  // (an image's rootfs is a toolchain's build root); else the nearest of the same name.
  lock::Section starting_point(const std::string& name, const Digest& request) const {
    if (own_.sections.contains(name)) return own_.sections.at(name);
    for (const auto& lock : inherited_) {
      if (lock.sections.contains(name) && lock.sections.at(name).request == request)
        return lock.sections.at(name);
      for (const auto& [other_name, section] : lock.sections) {
        if (section.request == request) return section;
      }
    }
    for (const auto& lock : inherited_) {
      if (lock.sections.contains(name)) return lock.sections.at(name);
    }
    return {};
  }

  void check_update_names(const lock::Lock& earlier) const {
    for (const auto& wanted : update_.names) {
      Strings sections;
      std::string guarded;
      bool known =
          earlier.sections.contains(wanted) || earlier.sections.contains(spec::library_section(wanted));
      for (const auto& [name, section] : earlier.sections) {
        sections.push_back(name);
        if (!has_package(section, wanted)) continue;
        if (runs_the_build(name)) guarded = name;
        known = known || !runs_the_build(name) || moves_whole(name);
      }
      if (known) continue;
      if (!guarded.empty()) {
        throw UsageError(
            fmt::format("--update {}: it is only in {}, which moves only when named", wanted, guarded),
            fmt::format("Pass --update {}. That rebuilds the compilers.", guarded));
      }
      throw UsageError(fmt::format("--update {}: the lock has no such package or section", wanted),
                       fmt::format("Its sections are {}.", join(sections, ", ")));
    }
  }

  // Moving one of these rebuilds every compiler, so each moves only when it is named.
  bool runs_the_build(const std::string& section) const {
    return spec_.package_sets.contains(section) && spec_.package_sets.at(section).is_held;
  }

  bool moves_whole(const std::string& name) const {
    return (update_.all && !runs_the_build(name)) ||
           std::ranges::any_of(update_.names, [&](const std::string& wanted) {
             return name == wanted || name == spec::library_section(wanted);
           });
  }

  std::set<std::string> moving_packages(const std::string& name, const lock::Section& section) const {
    std::set<std::string> names;
    for (const auto& wanted : update_.names) {
      if (!runs_the_build(name) && has_package(section, wanted)) names.insert(wanted);
    }
    return names;
  }

  lock::Section lock_set(const std::string& name, const spec::PackageSet& set, const lock::Section& earlier) {
    auto pins = moves_whole(name) ? Pins() : pins_for(set, earlier);
    pins.updates = moves_whole(name) ? std::set<std::string>() : moving_packages(name, earlier);
    pins.inherited = !moves_whole(name) && !own_.sections.contains(name);
    const bool is_on_other_base = !set.base.empty() && has_base_moved_;
    // Only the spec's own lock keeps what is superseded.
    const bool is_current =
        own_.sections.contains(name) ? answers(earlier, set) : earlier.request == request_digest(set);
    if (is_current && !moves_whole(name) && pins.updates.empty() && !is_on_other_base) return earlier;
    if (moves_whole(name) || !pins.updates.empty()) {
      for (const auto& package : earlier.packages) pins.providers.insert(package.name);
    }
    if (!set.base.empty()) pins.installed = packages_of_base(base_, context_);
    auto section = resolve_section(set, pins, earlier, context_);
    // A spec that drops a repository asks for what the others have.
    const bool asks_for_other = is_on_other_base || !pins_for(set, earlier).outlive_index;
    if (asks_for_other || (!moves_whole(name) && pins.updates.empty())) return section;
    auto held = moved_back(earlier, section);
    if (!is_current) std::erase_if(held, [&](const auto& pin) { return names_version_of(set, pin.name); });
    if (held.empty()) return section;
    const auto with_held = solved_with(held, name, set, pins, earlier);
    if (!with_held && !is_current) {
      throw Error(fmt::format("the mirrors offer only older versions of {}, and the changed spec cannot keep "
                              "the lock's own",
                              names_and_versions(held)),
                  "Use a mirror that is up to date. To go back, ask for the older version in the spec.");
    }
    warn_of_kept_pins(name, held);
    return with_held.value_or(earlier);
  }

  // Nothing if the rest cannot go with the held pins.
  std::optional<lock::Section> solved_with(const std::vector<lock::Package>& held, const std::string& name,
                                           const spec::PackageSet& set, Pins pins,
                                           const lock::Section& earlier) {
    for (const auto& pin : held) {
      pins.updates.erase(pin.name);
      if (std::ranges::count(pins.packages, pin) == 0) pins.packages.push_back(pin);
    }
    try {
      auto section = resolve_section(set, pins, earlier, context_);
      if (moved_back({.packages = held}, section).empty()) return section;
    } catch (const Error& error) {
      progress::warn(fmt::format("{}: the lock's newer pins do not fit the rest: {}", name, error.what()));
    }
    return std::nullopt;
  }

  lock::Section lock_source(const std::string& name, const spec::Source& source,
                            const lock::Section& earlier) {
    // Only the spec's own lock keeps a pin that lacks its patches.
    const bool is_current = answers(earlier, source) &&
                            (own_.sections.contains(name) || earlier.request == request_digest(source));
    if (is_current && !moves_whole(name) && moving_packages(name, earlier).empty()) return earlier;
    auto section = resolve_section(name, source, earlier, context_);
    const auto held = moved_back(earlier, section);
    if (!is_current || held.empty()) return section;
    warn_of_kept_pins(name, held);
    return earlier;
  }

  lock::Section lock_base(const lock::Section& earlier) {
    const bool stays = earlier.request == request_digest(*spec_.base) && !moves_whole(base_section) &&
                       moving_packages(base_section, earlier).empty();
    return stays ? earlier : resolve_section(*spec_.base, earlier, context_);
  }

  const spec::Spec& spec_;
  const lock::Lock& own_;
  const Update& update_;
  Context context_;
  std::vector<lock::Lock> inherited_;
  lock::Section base_;
  bool has_base_moved_ = false;
};

}  // namespace

fs::path lock_path(const spec::Spec& spec) {
  const auto& beside = spec.lock_file;
  return spec.shipped && !fs::exists(beside) ? fs::current_path() / beside.filename() : beside;
}

lock::Lock read_current_lock(const spec::Spec& spec) {
  const auto file = lock_path(spec);
  const auto remedy = "Run 'rootsmith lock " + shell_quote(spec.address) + "'.";
  auto lock = read_if_present(file);
  const auto stale = stale_sections(spec, lock);
  if (stale.empty()) return lock;
  if (!fs::exists(file)) throw Error(file.string() + ": the lock is missing", remedy);
  throw Error(
      fmt::format("{}: the lock is stale: the spec has changed in {}", file.string(), join(stale, ", ")),
      remedy);
}

Relocked relock(const spec::Spec& spec, const Update& update, store::Store& store,
                store::Downloads& downloads) {
  pass_on_credentials(spec, downloads.fetcher());
  Relocked result{.before = read_if_present(lock_path(spec))};
  result.after = Locker(spec, result.before, update, {store, downloads}).run();
  return result;
}

Relocked write_lock(const spec::Spec& spec, const Update& update, store::Store& store,
                    store::Downloads& downloads) {
  const auto file = lock_path(spec);
  auto result = relock(spec, update, store, downloads);
  if (result.after == result.before && fs::exists(file)) return result;
  if (::access(file.parent_path().c_str(), W_OK) != 0) {
    throw Error(file.string() + ": the lock cannot be written, as its folder is read-only",
                "Write a spec of your own that extends this one, and lock that.");
  }
  write_file(file, lock::serialize(result.after));
  return result;
}

lock::Lock lock_for_build(const spec::Spec& spec, LockPolicy policy, store::Store& store,
                          store::Downloads& downloads) {
  pass_on_credentials(spec, downloads.fetcher());
  if (policy == LockPolicy::locked) return read_current_lock(spec);
  const auto file = lock_path(spec);
  if (auto lock = read_if_present(file); stale_sections(spec, lock).empty()) return lock;
  // A target's name has no spec file to put the lock beside, and the current folder may be read-only.
  if (spec.is_target_name && ::access(file.parent_path().c_str(), W_OK) != 0) {
    progress::warn(file.string() + " cannot be written, so a later run may pick other packages");
    return relock(spec, {}, store, downloads).after;
  }
  auto lock = write_lock(spec, {}, store, downloads).after;
  progress::note("wrote " + file.string());
  return lock;
}

}  // namespace rootsmith::packages
