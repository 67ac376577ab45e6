#include "audit/loader.hpp"

#include <sys/stat.h>

#include <algorithm>

#include "audit/describe.hpp"
#include "audit/hwcaps.hpp"
#include "base/shell_patterns.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

using Source = Loaded::Source;

bool is_privileged_file(const Location& file) {
  const auto* entry = file.input->tree().find(file.path);
  return entry != nullptr &&
         ((entry->mode & S_ISUID) != 0 || (entry->mode & (S_ISGID | S_IXGRP)) == (S_ISGID | S_IXGRP) ||
          entry->attributes.contains(tree::capability_name));
}

bool is_at_root(const Input& input) {
  return input.place == Input::Place::root || input.place == Input::Place::image;
}

}  // namespace

std::optional<std::string> after_origin(std::string_view entry) {
  for (const std::string_view spelling : {"$ORIGIN", "${ORIGIN}"}) {
    if (entry.starts_with(spelling)) return std::string(entry.substr(spelling.size()));
  }
  return std::nullopt;
}

std::string word_beside_origin(std::string_view run_path) {
  for (auto at = run_path.find('$'); at != run_path.npos; at = run_path.find('$', at + 1)) {
    const auto rest = run_path.substr(at);
    if (!after_origin(rest)) return std::string(rest.substr(0, rest.find_first_of("/:")));
  }
  return {};
}

const Loaded* provider_of(const Process& process, std::size_t user, const Linkage::Need& need) {
  const auto& names = process[user].linkage->libraries;
  const auto named = std::ranges::find(names, need.library);
  if (named != names.end()) return &process[process[user].libraries[named - names.begin()]];
  const auto indirect = std::ranges::find(process, need.library, &Loaded::name);
  return indirect != process.end() ? &*indirect : nullptr;
}

Loader::Loader(const Standard& standard, std::span<const Input* const> inputs,
               std::vector<Location> library_path, const Strings& installed, Linkages& linkages)
    : standard_(standard),
      inputs_(inputs),
      library_path_(std::move(library_path)),
      installed_(installed),
      linkages_(linkages) {
  for (const auto* input : inputs) {
    if (!is_at_root(*input)) continue;
    rooted_.push_back(input);
    append(folders_, loader_folders(*input, standard.architecture(), {}));
  }
  append(folders_, standard.platform.folders);
}

bool Loader::is_libc(const std::string& name) const {
  if (!standard_.libc().is_usual) return matches_any(standard_.libc().own_names, name);
  return target::glibc_libraries().contains(name) || name == tree::name_of(standard_.architecture().loader);
}

std::pair<std::string, std::string> Loader::other_libc_of(const Linkage& linkage) const {
  for (const auto& other : target::Table::shipped().libcs()) {
    for (const auto& name : linkage.libraries) {
      if (matches_any(other.sonames, name) && !matches_any(standard_.libc().sonames, name))
        return {name, other.name};
    }
  }
  return {};
}

bool Loader::insists_on_version_tables() const {
  // A sysroot stands for newer systems too.
  const auto* root = standard_.name.empty() ? nullptr : standard_.root;
  const auto loader = root != nullptr ? root->locate(standard_.architecture().loader) : std::nullopt;
  return !loader ||
         root->read_binary(*loader).view.find("version->filename == NULL") != std::string_view::npos;
}

Loader::Found Loader::open(const Input& input, const std::string& path) const {
  const auto real = input.locate(path);
  if (!real) {
    // A folder opens as a file does, and then cannot be read.
    const auto* entry = input.tree().follow(path);
    if (entry == nullptr || entry->kind != tree::Kind::directory) return std::nullopt;
    return Loaded{.source = Source::unusable, .location = {&input, *input.tree().resolve(path)}};
  }
  Loaded found{.location = {&input, *real}, .origin = tree::parent_of(path)};
  const auto* linkage = linkages_.at(found.location);
  found.is_foreign = linkage != nullptr && !linkage->is_for(standard_.architecture());
  // glibc's loader passes over another machine's library, and over nothing else.
  if (found.is_foreign && !standard_.libc().loader("takes-first-file")) return std::nullopt;
  const auto& version = standard_.libc_version;
  const bool refuses_programs =
      standard_.libc().is_usual && (version.empty() || compare_versions(version, "2.30") >= 0);
  if (linkage == nullptr || found.is_foreign || linkage->has_fixed_addresses || !linkage->is_dynamic ||
      (linkage->is_marked_as_program && refuses_programs)) {
    found.source = Source::unusable;
    return found;
  }
  const bool is_shipped = std::ranges::count(inputs_, &input) > 0 || &input != standard_.root;
  found.source = is_shipped ? Source::shipped : Source::system_file;
  found.linkage = linkage;
  return found;
}

Loader::Found Loader::open_beside(const Input& input, const std::string& path) const {
  if (auto found = open(input, path)) return found;
  // The other packages need not have the folder that the path starts from.
  const auto shared = input.tree().resolve(path);
  if (!shared) return std::nullopt;
  if (input.place == Input::Place::root) return open_from_root(nullptr, *shared);
  for (const auto* other : inputs_) {
    if (other == &input || other->place != input.place || input.place == Input::Place::anywhere) continue;
    if (auto found = open(*other, *shared)) return found;
  }
  return std::nullopt;
}

Loader::Found Loader::open_from_root(const Input* user, const std::string& path) const {
  // On disk, a path must stay below the input.
  const auto below = "./" + path;
  for (const auto* input : rooted_) {
    if (auto found = open(*input, below)) return found;
  }
  if (standard_.root != nullptr) {
    if (auto found = open(*standard_.root, below)) return found;
  }
  const auto folder = ("/" / fs::path(below)).lexically_normal().parent_path().string();
  if (std::ranges::count(standard_.platform.folders, folder) > 0) {
    // A whole system's files show which folder has the library.
    const bool is_whole = standard_.root != nullptr && !standard_.name.empty();
    return user != nullptr && !is_whole ? open_listed(tree::name_of(path)) : std::nullopt;
  }
  // Files with a folder such as opt/app/lib are meant to be unpacked at the root.
  return user != nullptr ? open(*user, below) : std::nullopt;
}

Loader::Found Loader::open_listed(const std::string& name) const {
  static const Strings unknown_versions;
  const auto& libraries = standard_.platform.libraries;
  if (const auto found = libraries.find(name); found != libraries.end())
    return Loaded{.source = Source::listed, .versions = &found->second};
  if (name == tree::name_of(standard_.architecture().loader))
    return Loaded{.source = Source::listed, .versions = &unknown_versions};
  return std::nullopt;
}

Loader::Found Loader::open_by_path(const Loaded& user, const std::string& path) const {
  if (const auto rest = after_origin(path))
    return open_beside(*user.location.input, "./" + user.origin + *rest);
  return path.starts_with('/') ? open_from_root(user.location.input, path) : std::nullopt;
}

bool Loader::follows(const Loaded& user, const std::string& entry) const {
  const auto& whole = user.linkage->run_path;
  if (standard_.libc().loader("knows-only-origin"))
    return user.is_privileged ? whole.find('$') == std::string::npos : word_beside_origin(whole).empty();
  const auto rest = after_origin(entry);
  if (!rest || !user.is_privileged) return true;
  // glibc trusts $ORIGIN where it leads into one of the folders that are built into its loader.
  const auto folder = (fs::path("/" + user.origin + *rest) / "").lexically_normal().string();
  const bool has_lib64 = with_lib_folder("$LIB") == "lib64";
  return is_at_root(*user.location.input) &&
         matches_any(has_lib64 ? Strings{"/lib64/*", "/usr/lib64/*"} : Strings{"/lib/*", "/usr/lib/*"},
                     folder);
}

// $LIB is the folder of the system's libc, so it has no one meaning for a target.
std::string Loader::with_lib_folder(const std::string& entry) const {
  if (entry.find("LIB") == std::string::npos || standard_.name.empty()) return entry;
  const auto& architecture = standard_.architecture();
  const auto has = [&](const std::string& folder) {
    const auto* root = standard_.root;
    if (root == nullptr) return std::ranges::count(standard_.platform.folders, "/" + folder) > 0;
    return root->locate(folder + "/libc.so.6") || root->locate("usr/" + folder + "/libc.so.6");
  };
  const auto multiarch = "lib/" + architecture.multiarch;
  const auto folder = has(multiarch) ? multiarch : architecture.bits == 64 && has("lib64") ? "lib64" : "lib";
  return replace_all(replace_all(entry, "${LIB}", folder), "$LIB", folder);
}

Loader::Found Loader::search_run_path(const Loaded& user, const Strings& names, bool takes_all) const {
  for (const auto& written : split(user.linkage->run_path, ':')) {
    const auto entry = with_lib_folder(written);
    if (!takes_all && !follows(user, entry)) continue;
    for (const auto& name : names) {
      if (auto found = open_by_path(user, entry + "/" + name)) return found;
    }
  }
  return std::nullopt;
}

Loader::Found Loader::search_library_path(const Loaded& user, const Strings& names) const {
  for (const auto& folder : user.location.input->library_path) {
    for (const auto& name : names) {
      if (auto found = open_by_path(user, folder + "/" + name)) return found;
    }
  }
  for (const auto& [input, folder] : library_path_) {
    for (const auto& name : names) {
      if (auto found = open(*input, "./" + folder + "/" + name)) return found;
    }
  }
  return std::nullopt;
}

Loader::Found Loader::search_system(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  const auto [known, is_new] = of_system_.try_emplace(name);
  auto& found = known->second;
  for (auto folder = folders_.begin(); is_new && !found && folder != folders_.end(); ++folder) {
    found = open_from_root(nullptr, *folder + "/" + name);
    // ldconfig lists only libraries, so a linker script stops no search.
    if (found && found->source == Source::unusable) found.reset();
  }
  if (is_new && !found) found = open_listed(name);
  return found;
}

bool Loader::skips_system(const Loaded& user) const {
  return user.linkage->skips_system_folders && !standard_.libc().loader("always-searches-system");
}

Loader::Found Loader::search(const Process& process, std::size_t index, const std::string& name,
                             bool takes_all) const {
  const auto& user = process[index];
  const auto& libc = standard_.libc();
  if (matches_any(libc.own_names, name)) {
    const auto& loader = standard_.architecture().loader;
    if (auto found = open_from_root(nullptr, loader)) return found;
    if (auto found = search_system("libc.so")) return found;
    return open_listed(tree::name_of(loader));
  }
  const bool trusts_user = takes_all || !process[0].is_privileged;
  if (name.find('/') != std::string::npos) {
    const bool expands = trusts_user && !libc.loader("knows-only-origin");
    return expands || !name.starts_with('$') ? open_by_path(user, name) : std::nullopt;
  }
  const auto names = hwcaps_paths(standard_.family, process[0].hwcaps, name);
  const auto on_library_path = trusts_user ? search_library_path(user, names) : std::nullopt;
  if (on_library_path && libc.loader("searches-library-path-first")) return on_library_path;
  const bool hands_down = libc.loader("hands-down-each-run-path");
  for (const auto* each = &user; hands_down || !user.linkage->has_own_run_path;
       each = &process[each->parent]) {
    if (auto found = hands_down || !each->linkage->has_own_run_path ? search_run_path(*each, names, takes_all)
                                                                    : std::nullopt)
      return found;
    if (each == process.data()) break;
  }
  if (on_library_path) return on_library_path;
  if (auto found = user.linkage->has_own_run_path ? search_run_path(user, names, takes_all) : std::nullopt)
    return found;
  // The loader is there before any search.
  const bool is_loader = name == tree::name_of(standard_.architecture().loader);
  if (skips_system(user) && !is_loader) return std::nullopt;
  for (const auto& each : names) {
    if (auto found = search_system(each)) return found;
  }
  return std::nullopt;
}

Loaded Loader::find(const Process& process, std::size_t user, const std::string& name,
                    const std::map<std::string, Loaded>& of_programs) const {
  if (auto found = search(process, user, name, false)) return std::move(*found);
  if (const auto loaded = of_programs.find(name); loaded != of_programs.end()) {
    auto found = loaded->second;
    found.from_program = true;
    return found;
  }
  const bool is_passed_over = search(process, user, name, true).has_value();
  // Every real system has libgcc_s, though some sysroots leave it out.
  const bool may_exist =
      (!standard_.is_complete && !is_own_runtime(name) && !is_libc(name) && !is_passed_over) ||
      matches_any(installed_, name) ||
      (standard_.name.empty() && standard_.root != nullptr && name == "libgcc_s.so.1");
  const bool is_searched = name.find('/') == std::string::npos && !skips_system(process[user]);
  return {.source = may_exist && is_searched ? Source::unknown : Source::missing,
          .is_passed_over = is_passed_over};
}

Process Loader::load(const Location& file, const std::map<std::string, Loaded>& of_programs,
                     const cpu::Level* level) const {
  Process process{{.source = Source::shipped,
                   .location = file,
                   .origin = tree::parent_of(file.path),
                   .linkage = linkages_.at(file)}};
  process[0].is_privileged = process[0].linkage->is_program && is_privileged_file(file);
  if (standard_.libc().is_usual && compare_versions(standard_.libc_version, first_with_hwcaps) >= 0)
    process[0].hwcaps = standard_.features;
  if (level != nullptr) process[0].hwcaps |= level->features;
  std::map<std::string, std::size_t> by_name;
  const auto add_soname = [&](std::size_t index) {
    if (const auto* linkage = process[index].linkage;
        linkage != nullptr && !standard_.libc().loader("ignores-sonames"))
      by_name.emplace(linkage->soname, index);
  };
  const auto load_one = [&](std::size_t user, const std::string& name) {
    auto found = find(process, user, name, of_programs);
    const auto same = std::ranges::find(process, found.linkage, &Loaded::linkage);
    if (found.linkage != nullptr && same != process.end())
      return static_cast<std::size_t>(same - process.begin());
    found.name = name;
    found.parent = user;
    found.libraries.clear();
    found.filters.clear();
    process.push_back(std::move(found));
    add_soname(process.size() - 1);
    return process.size() - 1;
  };
  const auto index_of = [&](std::size_t user, const std::string& name) {
    // A name with $ORIGIN in it means another file for each user.
    const auto known = name.starts_with('$') ? by_name.end() : by_name.find(name);
    return by_name[name] = known != by_name.end() ? known->second : load_one(user, name);
  };
  add_soname(0);
  for (std::size_t user = 0; user < process.size(); ++user) {
    const auto* linkage = process[user].linkage;
    if (linkage == nullptr) continue;
    for (const auto& name : linkage->libraries) {
      const auto index = index_of(user, name);
      process[user].libraries.push_back(index);
    }
    if (standard_.libc().loader("ignores-filters")) continue;
    for (const auto& name : linkage->filters) {
      const auto index = index_of(user, name);
      process[user].filters.push_back(index);
    }
    for (const auto& name : linkage->auxiliaries) {
      const auto found = search(process, user, name, false);
      if (found && found->source != Source::unusable) index_of(user, name);
    }
  }
  return process;
}

}  // namespace rootsmith::audit
