#include "build/local_files.hpp"

#include <set>

#include "base/documents.hpp"
#include "build/dependencies.hpp"
#include "build/release_version.hpp"
#include "build/user_source.hpp"
#include "builtins/parameters.hpp"
#include "spec/standalone.hpp"
#include "tree/folder.hpp"
#include "tree/path.hpp"

namespace rootsmith::build {
namespace {

constexpr std::uint64_t largest_embedded_file = 1 << 20;

std::set<fs::path> specs_and_locks(const spec::Spec& spec) {
  std::set<fs::path> files(spec.own_files.begin(), spec.own_files.end());
  for (const auto& start : spec.lock_starts) {
    for (const auto& item : fs::directory_iterator(start.parent_path())) {
      const auto& file = item.path();
      if (file.string().starts_with(start.string()) && file.extension() == ".lock" &&
          item.is_regular_file() && try_parse_json(read_document(file)).contains("sections"))
        files.insert(file);
    }
  }
  return files;
}

// Leaves the spec and its lock out of the source, as the manifest has them. In the source they would expose
// their secrets, and any edit of them would compile everything again.
spec::Checkout without_spec(spec::Checkout checkout, const spec::Spec& spec) {
  const tree::Patterns included(checkout.include);
  for (const auto& file : specs_and_locks(spec)) {
    const auto path = file.lexically_relative(checkout.folder);
    if (*path.begin() != ".." && !included.match(path.string()))
      checkout.exclude.push_back(tree::as_pattern(path));
  }
  return checkout;
}

LocalFiles without_projects(const spec::Spec& spec, const spec::Standalone& standalone, store::Store& store) {
  LocalFiles local{.document = standalone.document};
  local.build_root = standalone.build_root;
  for (const auto* project : {"release", "wheels"}) local.document.erase(project);
  for (const auto& item : standalone.files) {
    const auto& place = item.first;
    const auto& file = item.second;
    if (place == "source" || place == "wheels") continue;
    if (place.starts_with("libraries/")) {
      auto& entry = local.document["libraries"][std::stoul(tree::name_of(place))];
      const auto source = read_user_source(
          without_spec(spec.checkouts.at(spec::library_section(entry["name"])), spec), store);
      local.trees.packed.overlay(source.files, place);
      if (!source.commit.empty()) entry["source"]["commit"] = source.commit;
    } else if (place == "sysroot") {
      // What the spec leaves out of the folder may be private.
      const auto selection = builtins::Selection::of(*spec.sysroot);
      local.trees.packed.overlay(selection.apply(tree::read_folder(file, store)),
                                 tree::join_path(place, selection.subdirectory));
    } else if (fs::is_directory(file)) {
      local.trees.packed.overlay(tree::read_folder(file, store), place);
    } else {
      auto entry = tree::read_entry(file, store);
      // Only a file that is copied into a rootfs keeps its mode; installing changes that of the shipped ones.
      if (!place.starts_with("files/")) entry.mode = 0644;
      (entry.content.size > largest_embedded_file ? local.trees.packed : local.trees.embedded)
          .put(place, entry);
    }
  }
  return local;
}

void add_release(const spec::Spec& spec, LocalFiles& local, store::Store& store) {
  auto release = *spec.release;
  release.source = without_spec(release.source, spec);
  const auto source = read_user_source(release.source, store);
  local.trees.packed.overlay(source.files, release.source.place);
  const auto [version, commit] = version_of(release, source.files);
  local.trees.version = version;
  local.trees.commit = commit;
  auto& section = local.document["release"];
  if (!source.commit.empty()) section["commit"] = source.commit;
  if (!version.empty()) section["version"] = version;
  if (!release.source.exclude.empty()) section["exclude"] = release.source.exclude;
}

void add_wheels(const spec::Spec& spec, LocalFiles& local, store::Store& store) {
  const auto source = without_spec(spec.wheels->source, spec);
  const auto files = read_user_source(source, store).files;
  local.trees.packed.overlay(files, source.place);
  local.trees.wheels_version = version_of(*spec.wheels, source, files);
  if (!source.exclude.empty()) local.document["wheels"]["exclude"] = source.exclude;
}

bool asks_for(const std::string& kind, const Strings& only) {
  return only.empty() || std::ranges::any_of(only, [&](const auto& name) { return name.starts_with(kind); });
}

}  // namespace

LocalFiles read_local_files(const spec::Spec& spec, const Strings& only, const net::Settings& network,
                            store::Store& store) {
  const auto standalone = spec::make_standalone(spec);
  const auto& whole = standalone.document;
  auto local = without_projects(spec, standalone, store);
  if (spec.release && asks_for("release", only)) {
    local.document["release"] = whole["release"];
    add_release(spec, local, store);
    add_dependencies(spec, spec.release->source, network, local.trees, store);
  }
  if (spec.wheels && asks_for("wheels", only)) {
    local.document["wheels"] = whole["wheels"];
    add_wheels(spec, local, store);
    add_dependencies(spec, spec.wheels->source, network, local.trees, store);
  }
  return local;
}

LocalFiles read_local_files(const spec::Spec& spec, store::Store& store) {
  return without_projects(spec, spec::make_standalone(spec), store);
}

void store_local_trees(const std::vector<action::StepPtr>& targets, const plan::LocalTrees& trees,
                       store::Store& store) {
  for (const auto* step : in_order(targets)) {
    if (step->local_tree()) store.add_tree(trees.at(step->builtin()->parameters.at("place")));
  }
}

}  // namespace rootsmith::build
