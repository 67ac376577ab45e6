#include "spec/sources.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "spec/package_set.hpp"
#include "yaml/suggest.hpp"

namespace rootsmith::spec {
namespace {

std::vector<fs::path> patches_in_range(const Recipe& recipe, const std::string& version) {
  std::vector<fs::path> patches;
  for (const auto& patch : recipe.root["patches"].items) {
    if (patch["from"] && compare_versions(version, patch["from"].text) < 0) continue;
    if (patch["before"] && compare_versions(version, patch["before"].text) >= 0) continue;
    patches.push_back(recipe::recipe_file(patch["file"], patch["file"].text));
  }
  return patches;
}

Source listed_source(const Recipe& recipe, const std::string& version, const Location& where) {
  const auto& entry = recipe.root["versions"][version];
  if (recipe.versions().empty())
    throw where.error(fmt::format("the recipe {} uses 'source', and lists no 'versions'", recipe.name),
                      "Add them to the recipe, or give 'source: {url: ..., sha256: ...}' here.");
  if (!entry) {
    const auto* place = recipe.root["provides"].text == "libc" ? " under 'sysroot.libc'" : "";
    throw where.error(fmt::format("the recipe {} has no version '{}'", recipe.section(), version),
                      yaml::suggest(version, recipe.versions()) +
                          " For another, add 'source: {url: ..., sha256: ...}'" + place + ".");
  }
  Source source{.package = entry["package"].text,
                .package_version = version,
                .inner = entry["inner"].text,
                .exclude = entry["exclude"].texts(),
                .include = entry["include"].texts(),
                .until = entry["until"].text,
                .where = where};
  if (int{bool(entry["source"])} + int{bool(entry["repository"])} + int{bool(entry["suite"])} != 1 ||
      (!entry["source"] && !entry["package"]))
    throw entry.where.error("a version needs either 'source', or 'package' with a 'suite' or a 'repository'");
  if (entry["source"]) {
    source.download = read_download(entry["source"]);
    source.download->date = entry["seen"].text;
  }
  if (entry["repository"]) source.repository = read_repository(entry["repository"]);
  for (const auto& patch : entry["patches"].items)
    source.patches.push_back(recipe::recipe_file(patch, patch.text));
  std::ranges::copy(patches_in_range(recipe, version), std::back_inserter(source.patches));
  return source;
}

void take_from_suite(const Recipes& recipes, const Value& name, Source& source) {
  const auto& suites = recipes.at(debian_source_recipe, name.where).root["suites"];
  const auto& suite = suites[name.text];
  if (!suite) {
    throw name.where.error(fmt::format("the recipe {} has no suite '{}'", debian_source_recipe, name.text),
                           yaml::suggest(name.text, suites.keys()));
  }
  source.repository = read_repository(suite["main"]);
  if (suite["security"]) source.security = read_repository(suite["security"]);
  source.takes_patches = true;
}

std::string level_of(const target::Target& target) { return target.cpu.substr(0, target.cpu.find('+')); }

// Orders levels by age. One that the architecture lacks comes after all that it has.
auto rank_of(const std::string& level, const target::Target& target) {
  return std::ranges::find(target.architecture->cpu_levels, level);
}

}  // namespace

const Value& nearest_version(const Recipe& recipe, const std::string& version) {
  const auto& versions = recipe.root["versions"];
  const auto nearer = [&](const Value& left, const Value& right) {
    const bool left_fits = compare_versions(left.key, version) <= 0;
    if (left_fits != (compare_versions(right.key, version) <= 0)) return left_fits;
    return compare_versions(left.key, right.key) * (left_fits ? 1 : -1) > 0;
  };
  return versions.items.empty() ? versions : *std::ranges::min_element(versions.items, nearer);
}

Source source_of(const Recipes& recipes, const Recipe& recipe, const std::string& version,
                 const Value& asked) {
  Source source;
  if (const auto& own = asked["source"]; own["package"]) {
    source = {.package = own["package"].text,
              .without_patches = own["without_patches"].keys(),
              .inner = own["inner"].text,
              .exclude = own["exclude"].texts(),
              .where = own.where};
    take_from_suite(recipes, own["suite"], source);
  } else if (own) {
    source = {.download = read_download(own),
              .inner = own["inner"].text,
              .exclude = own["exclude"].texts(),
              .optional_patches = patches_in_range(recipe, version),
              .where = own.where};
  } else {
    source = listed_source(recipe, version, asked["version"] ? asked["version"].where : asked.where);
    if (const auto& entry = recipe.root["versions"][version]; entry["suite"]) {
      take_from_suite(recipes, entry["suite"], source);
      source.may_lack_patches = true;
      // A suite may move on to a later release than the recipe lists.
      source.package_version = asked["version"].text;
      source.without_patches = recipe.root["without_patches"].keys();
    }
  }
  for (const auto& patch : asked["patches"].items) source.patches.push_back(regular_file(patch));
  return source;
}

bool knows_cpu(const Recipe& recipe, const std::string& version, const target::Target& target) {
  const auto& newest = recipe.root["versions"][version]["newest_cpu"][target.architecture->name].text;
  return newest != "none" && rank_of(level_of(target), target) <= rank_of(newest, target);
}

void check_knows_cpu(const Recipe& recipe, const std::string& version, const target::Target& target,
                     const Location& where) {
  if (knows_cpu(recipe, version, target)) return;
  const auto all = recipe.versions();
  const auto newer =
      std::ranges::find_if(all, [&](const auto& other) { return knows_cpu(recipe, other, target); });
  throw where.error(fmt::format("{} {} does not know {}", recipe.section(), version, level_of(target)),
                    newer == all.end()
                        ? ""
                        : fmt::format("{0} {1} does: set {0}.version to it.", recipe.section(), *newer));
}

void check_runs_on_cpu(const Recipe& recipe, const Use& use, const target::Target& target) {
  const auto& oldest = recipe.root["steps"][use.step]["oldest_cpu"][target.architecture->name].text;
  if (oldest.empty() || rank_of(oldest, target) <= rank_of(level_of(target), target)) return;
  throw use.where.error(
      fmt::format("the {} of {} does not run on {}", use.step, recipe.section(), level_of(target)),
      fmt::format("Set target.cpu to {}, or do without {}.", oldest, use.step));
}

}  // namespace rootsmith::spec
