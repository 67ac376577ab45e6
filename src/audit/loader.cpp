#include "audit/loader.hpp"

#include <algorithm>

#include "base/shell_patterns.hpp"
#include "tree/path.hpp"

namespace rootsmith::audit {
namespace {

using Source = Loaded::Source;

}  // namespace

std::optional<std::string> after_origin(std::string_view entry) {
  for (const std::string_view spelling : {"$ORIGIN", "${ORIGIN}"}) {
    if (entry.starts_with(spelling)) return std::string(entry.substr(spelling.size()));
  }
  return std::nullopt;
}

Loader::Loader(const Standard& standard, std::span<const Input* const> inputs,
               std::vector<Location> library_path, const Strings& installed, Linkages& linkages)
    : standard_(standard),
      inputs_(inputs),
      library_path_(std::move(library_path)),
      installed_(installed),
      linkages_(linkages) {
  for (const auto* input : inputs) {
    if (input->place != Input::Place::root && input->place != Input::Place::image) continue;
    rooted_.push_back(input);
    append(folders_, input->configured_folders());
  }
  append(folders_, standard.platform.folders);
}

bool Loader::is_libc(const std::string& name) const {
  if (!standard_.libc().is_usual) return matches_any(standard_.libc().own_names, name);
  return target::glibc_libraries().contains(name) || name == tree::name_of(standard_.architecture().loader);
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
  if (!real) return std::nullopt;
  Loaded found{.location = {&input, *real}, .origin = tree::parent_of(path)};
  const auto* linkage = linkages_.at(found.location);
  // The loader passes over another machine's library, and over nothing else.
  if (linkage != nullptr && !linkage->is_for(standard_.architecture())) return std::nullopt;
  const auto& glibc = standard_.platform.target.glibc;
  const bool refuses_programs =
      standard_.libc().is_usual && (glibc.empty() || compare_versions(glibc, "2.30") >= 0);
  if (linkage == nullptr || linkage->has_fixed_addresses ||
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
  if (std::ranges::count(standard_.platform.folders, folder) > 0)
    return user != nullptr ? open_listed(tree::name_of(path)) : std::nullopt;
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

Loader::Found Loader::search_run_path(const Loaded& user, const std::string& name) const {
  for (const auto& entry : split(user.linkage->run_path, ':')) {
    if (auto found = open_by_path(user, entry + "/" + name)) return found;
  }
  return std::nullopt;
}

Loader::Found Loader::search_library_path(const Loaded& user, const std::string& name) const {
  for (const auto& folder : user.location.input->library_path) {
    if (auto found = open_by_path(user, folder + "/" + name)) return found;
  }
  for (const auto& [input, folder] : library_path_) {
    if (auto found = open(*input, "./" + folder + "/" + name)) return found;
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

Loader::Found Loader::search(const Process& process, std::size_t index, const std::string& name) const {
  const auto& user = process[index];
  const auto& libc = standard_.libc();
  if (matches_any(libc.own_names, name)) {
    const auto& loader = standard_.architecture().loader;
    if (auto found = open_from_root(nullptr, loader)) return found;
    if (auto found = search_system("libc.so")) return found;
    return open_listed(tree::name_of(loader));
  }
  if (name.find('/') != std::string::npos) return open_by_path(user, name);
  if (auto found =
          libc.loader("searches-library-path-first") ? search_library_path(user, name) : std::nullopt)
    return found;
  const bool hands_down = libc.loader("hands-down-each-run-path");
  for (const auto* each = &user; hands_down || !user.linkage->has_own_run_path;
       each = &process[each->parent]) {
    if (auto found =
            hands_down || !each->linkage->has_own_run_path ? search_run_path(*each, name) : std::nullopt)
      return found;
    if (each == process.data()) break;
  }
  if (auto found = search_library_path(user, name)) return found;
  if (auto found = user.linkage->has_own_run_path ? search_run_path(user, name) : std::nullopt) return found;
  // The loader is there before any search.
  const bool is_loader = name == tree::name_of(standard_.architecture().loader);
  const bool skips = user.linkage->skips_system_folders && !libc.loader("always-searches-system");
  return skips && !is_loader ? std::nullopt : search_system(name);
}

Process Loader::load(const Location& file, const std::map<std::string, Loaded>& of_programs) const {
  Process process{{.source = Source::shipped,
                   .location = file,
                   .origin = tree::parent_of(file.path),
                   .linkage = linkages_.at(file)}};
  std::map<std::string, std::size_t> by_name;
  const auto add_soname = [&](std::size_t index) {
    if (const auto* linkage = process[index].linkage;
        linkage != nullptr && !standard_.libc().loader("ignores-sonames"))
      by_name.emplace(linkage->soname, index);
  };
  const auto load_one = [&](std::size_t user, const std::string& name) {
    auto found = search(process, user, name);
    if (!found && of_programs.contains(name)) (found = of_programs.at(name))->from_program = true;
    if (!found) {
      // Every real system has libgcc_s, though some sysroots leave it out.
      const bool may_exist = (!standard_.is_complete && !is_own_runtime(name)) ||
                             matches_any(installed_, name) ||
                             (standard_.name.empty() && standard_.root != nullptr && name == "libgcc_s.so.1");
      const bool is_searched =
          name.find('/') == std::string::npos && !process[user].linkage->skips_system_folders;
      found = {.source = may_exist && is_searched ? Source::unknown : Source::missing};
    }
    const auto same = std::ranges::find(process, found->linkage, &Loaded::linkage);
    if (found->linkage != nullptr && same != process.end())
      return static_cast<std::size_t>(same - process.begin());
    found->name = name;
    found->parent = user;
    found->libraries.clear();
    process.push_back(std::move(*found));
    add_soname(process.size() - 1);
    return process.size() - 1;
  };
  add_soname(0);
  for (std::size_t user = 0; user < process.size(); ++user) {
    if (process[user].linkage == nullptr) continue;
    for (const auto& name : process[user].linkage->libraries) {
      // A name with $ORIGIN in it means another file for each user.
      const auto known = name.starts_with('$') ? by_name.end() : by_name.find(name);
      const auto index = known != by_name.end() ? known->second : load_one(user, name);
      by_name[name] = index;
      process[user].libraries.push_back(index);
    }
  }
  return process;
}

}  // namespace rootsmith::audit
